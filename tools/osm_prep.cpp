#include <libdeflate.h>
#include <malloc.h>
#include <zlib.h>

#include <cstdlib>
#include <memory>

#include "cli/programs.hpp"

// libosmium inflates each block of a PBF file with this zlib function. libdeflate does the same twice as fast, so the
// program puts it in zlib's place. The library must not: it would replace the zlib of whatever program links it.
// NOLINTNEXTLINE(readability-identifier-naming): these are the names in zlib.h.
extern "C" int uncompress(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen) {
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) return Z_MEM_ERROR;
    std::size_t size = 0;
    if (libdeflate_zlib_decompress(inflater.get(), source, sourceLen, dest, *destLen, &size) != LIBDEFLATE_SUCCESS) {
        return Z_DATA_ERROR;
    }
    *destLen = size;
    return Z_OK;
}

int main(int argc, char** argv) {
    // libosmium would evict the input from the page cache, and the second pass would read the disk again.
    ::setenv("OSMIUM_CLEAN_PAGE_CACHE_AFTER_READ", "no", 0);
#ifdef __GLIBC__
    // Left to itself, glibc raises this limit and then keeps the large arrays of one stage through the next.
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
    return osmroute::cli::osm_prep(argc, argv);
}

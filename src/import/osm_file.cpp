#include "import/osm_file.hpp"

#include <fmt/core.h>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmroute/error.hpp>

#include <atomic>
#include <system_error>

#include "base/file.hpp"
#include "import/compression_bomb.hpp"

namespace osmroute {
namespace {

constexpr std::string_view kDownloadAgain = "download it again, and check that it is an .osm.pbf or .osm extract";
constexpr std::string_view kBomb =
    "unpacks to over 200 times its size, which OSM data does not; if you trust it, unpack it first or convert it with "
    "`osmium cat`";

std::string format_of(std::string_view start) {
    if (start.find("OSMHeader") < 16) return "pbf";
    if (start.starts_with("\x1f\x8b")) return "osm.gz";
    return start.starts_with("BZh") ? "osm.bz2" : "osm";
}

/// libosmium, its decompressors and protozero each throw their own kinds of exception for a broken file.
void blaming_the_file(const OsmFile& file, const auto& work) {
    try {
        work();
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::system_error& error) {
        // The file could not be read, or a thread not started.
        file.refuse(
            fmt::format("cannot be read ({}); check its disk, and the limits on memory and threads", error.what()));
    } catch (const std::exception& error) {
        file.refuse(fmt::format("is cut off or damaged ({}); {}", error.what(), kDownloadAgain));
    }
}

}  // namespace

OsmFile::OsmFile(const std::filesystem::path& path) : path_(path) {
    std::error_code unreadable;
    const std::filesystem::file_type type = std::filesystem::status(path, unreadable).type();
    if (type == std::filesystem::file_type::not_found)
        refuse("does not exist; name an .osm.pbf or .osm file on this machine");
    if (!unreadable && type != std::filesystem::file_type::regular) {
        refuse("is a folder or a pipe; name an .osm.pbf or .osm file, which is read twice");
    }
    const std::string start = read_start(path, 64);
    if (start.empty()) refuse(fmt::format("is empty; {}", kDownloadAgain));
    if (start.starts_with("OSMROADS")) refuse("is a prepared map already; give it to osm-route, or to osm-prep info");
    if (start.starts_with("PK\3\4")) refuse("is a ZIP archive; unpack it, and name the .osm.pbf or .osm file in it");
    format_ = format_of(start);
    blaming_the_file(*this, [&] { format_ == "pbf" ? screen_as_pbf() : screen_as_xml(); });
}

void OsmFile::screen_as_pbf() const {
    const MappedFile file(path_);
    if (is_compression_bomb({reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size()})) refuse(kBomb);
}

void OsmFile::screen_as_xml() {
    std::atomic<std::size_t> packed = 0;
    std::size_t unpacked = 0;
    const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
        osmium::io::File("", format_).compression(), osmium::io::detail::open_for_reading(absolute(path_)));
    source->set_offset_ptr(&packed);
    XmlScreening found = screen_xml([&] {
        std::string piece = source->read();
        if (is_compression_bomb(packed, unpacked += piece.size())) refuse(kBomb);
        return piece;
    });
    if (found.root == "osmChange") {
        refuse("is a change file, not a map; apply it to an extract with `osmium apply-changes`, and use the result");
    }
    if (found.root == "html")
        refuse(fmt::format("is an HTML page, probably a server's error page; {}", kDownloadAgain));
    if (found.root != "osm") refuse(fmt::format("is neither OSM PBF nor OSM XML; {}", kDownloadAgain));
    if (!found.syntax_error.empty()) throw std::runtime_error(found.syntax_error);
    if (found.remark.find("error") != std::string::npos) {
        refuse(fmt::format(
            "is an incomplete Overpass reply (\"{:.200}\"); ask again with a longer timeout or a smaller area",
            found.remark));
    }
    deleted_ = std::move(found.deleted);
}

void OsmFile::read(const Pass& pass, const BlockVisitor& visit) const {
    blaming_the_file(*this, [&] {
        osmium::thread::Pool pool(static_cast<int>(pass.threads));
        // libosmium hands a name that starts like a URL to curl; an absolute path never does.
        osmium::io::Reader reader(
            osmium::io::File(absolute(path_), format_), pass.kinds, pool,
            pass.needs_versions || format_ != "pbf" ? osmium::io::read_meta::yes : osmium::io::read_meta::no);
        if (reader.header().has_multiple_object_versions()) refuse_as_history();
        while (const osmium::memory::Buffer block = reader.read()) {
            visit(block, static_cast<double>(reader.offset()) / static_cast<double>(reader.file_size()));
        }
        reader.close();
    });
}

bool OsmFile::exists(const osmium::OSMObject& object) const {
    return object.visible() &&
           (deleted_.empty() || !deleted_.contains({osmium::item_type_to_char(object.type()), object.id()}));
}

void OsmFile::refuse(std::string_view reason) const {
    throw Error(ErrorCode::bad_input, fmt::format("{} {}", path_.string(), reason));
}

void OsmFile::refuse_as_history() const {
    refuse(
        "is a history file, with several versions of its objects; take the latest with `osmium time-filter`, and "
        "use the result");
}

}  // namespace osmroute

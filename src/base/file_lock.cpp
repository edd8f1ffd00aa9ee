#include "base/file_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>
#include <sys/file.h>

#include <cerrno>

namespace osmroute {

FileLock::FileLock(const std::filesystem::path& path) {
    // Whoever had the turn before may have put another file in this one's place.
    do {
        file_ = File(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        if (file_.descriptor() < 0) return;
        while (::flock(file_.descriptor(), LOCK_EX) != 0 && errno == EINTR) continue;
        stamp_ = FileStamp::of(file_);
    } while (!stamp_.is_same_file(FileStamp::of(path)));
}

// Closing is not enough where the process has forked in the meantime.
FileLock::~FileLock() { ::flock(file_.descriptor(), LOCK_UN); }

void FileLock::check_unchanged(const std::filesystem::path& path) const {
    if (FileStamp::of(path) == stamp_) return;
    throw Error(ErrorCode::io, fmt::format("{} was changed by another program meanwhile, and is left as that one "
                                           "wrote it; try again",
                                           path.string()));
}

}  // namespace osmroute

#pragma once

#include <memory>
#include <mutex>
#include <thread>

#include "base/file_stamp.hpp"
#include "server/metrics.hpp"
#include "server/served_map.hpp"
#include "server/settings.hpp"

namespace osmroute::server {

/// Holds the map, and on a thread of its own takes up any sound file that replaces it. A request keeps the version
/// that it began with.
class MapWatcher {
  public:
    /// Throws `Error` if the first map cannot be served.
    MapWatcher(const Settings& settings, Metrics& metrics);

    [[nodiscard]] std::shared_ptr<const ServedMap> current() const {
        const std::scoped_lock lock(mutex_);
        return current_;
    }

  private:
    void look();
    void take_up();

    const Settings& settings_;
    Metrics& metrics_;
    FileStamp tried_;
    FileStamp seen_ = tried_;
    mutable std::mutex mutex_;
    std::shared_ptr<const ServedMap> current_;
    std::vector<std::shared_ptr<const ServedMap>> retired_;
    std::jthread thread_;
};

}  // namespace osmroute::server

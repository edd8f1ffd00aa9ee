#include "server/map_watcher.hpp"

#include <fmt/core.h>

#include "server/repeat.hpp"

namespace osmroute::server {

MapWatcher::MapWatcher(const Settings& settings, Metrics& metrics)
    : settings_(settings),
      metrics_(metrics),
      tried_(FileStamp::of(settings.map)),
      current_(std::make_shared<const ServedMap>(settings.map, settings.loading)),
      thread_(repeat_every(std::chrono::milliseconds(200), [this] { look(); })) {}

// Asking is simpler than being told, and also follows symbolic links and works on network file systems.
void MapWatcher::look() {
    // Freeing a large map takes time, which is spent here and not on whichever request used it last.
    std::erase_if(retired_, [](const auto& map) { return map.use_count() == 1; });
    const FileStamp before = std::exchange(seen_, FileStamp::of(settings_.map));
    // A file that is still changing is still being copied.
    if (seen_ == before && std::exchange(tried_, seen_) != seen_) take_up();
}

void MapWatcher::take_up() {
    try {
        const auto map = std::make_shared<const ServedMap>(settings_.map, settings_.loading);
        retired_.push_back(current());
        {
            const std::scoped_lock lock(mutex_);
            current_ = map;
        }
        metrics_.is_map_stale = false;
        ++metrics_.maps_taken;
        settings_.log(fmt::format("took up the new {} ({})", settings_.map.string(), map->profile_names()));
    } catch (const std::exception& error) {
        metrics_.is_map_stale = true;
        ++metrics_.maps_refused;
        settings_.log(fmt::format("keeping the old map: {}", error.what()));
    }
}

}  // namespace osmroute::server

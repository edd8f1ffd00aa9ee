#include "server/posted_trace.hpp"

#include <fmt/format.h>
#include <osmroute/error.hpp>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/file.hpp"
#include "format/json_writer.hpp"
#include "server/query.hpp"
#include "server/refusal.hpp"

namespace osmroute::server {
namespace {

constexpr std::string_view kLastSegment = "/file";
constexpr std::string_view kName = "The file";

/// What a DOCTYPE declares can make XML a hundred times as long as it was sent. Without its zeros, UTF-16 is caught
/// too.
void refuse_doctype(std::string body) {
    std::erase(body, '\0');
    if (body.find("<!DOCTYPE") == std::string::npos) return;
    throw Refusal(kInvalidValue, fmt::format("{} has a DOCTYPE, which GPX does not need; take it out", kName));
}

/// The readers take a path, so the body becomes a file in memory.
TraceFile read_body(std::string_view body) {
    const File file(::memfd_create("trace", MFD_CLOEXEC));
    if (::write(file.descriptor(), body.data(), body.size()) != std::ssize(body)) throw std::bad_alloc();
    const std::string path = fmt::format("/proc/self/fd/{}", file.descriptor());
    try {
        TraceFile trace = read_trace(path, {});
        trace.name = kName;
        return trace;
    } catch (const Error& error) {
        std::string message = error.what();
        if (message.starts_with(path)) message.replace(0, path.size(), kName);
        throw Error(error.code(), message);
    }
}

/// Every so many points, which leaves at most `most`.
TraceFile thinned(const TraceFile& trace, std::size_t most) {
    const std::size_t stride = (trace.points.size() + most - 1) / most;
    TraceFile kept{trace.name};
    bool starts_part = false;
    for (std::size_t i = 0; i < trace.points.size(); ++i) {
        starts_part |= trace.points[i].starts_part;
        if (i % stride != 0) continue;
        kept.points.emplace_back(trace.points[i]).starts_part = std::exchange(starts_part, false);
        if (!trace.lines.empty()) kept.lines.push_back(trace.lines[i]);
    }
    return kept;
}

}  // namespace

bool PostedTrace::is_in(const Call& call) {
    const std::string_view path = path_of(call.rest());
    return call.request.method == Method::post && path.ends_with(kLastSegment) && std::ranges::count(path, '/') == 3;
}

PostedTrace::PostedTrace(const Call& call) {
    const bool may_thin = Query({}, call.rest()).flag("thin", false);
    refuse_doctype(call.request.body);
    file_ = read_body(call.request.body);
    total_points_ = file_.points.size();
    if (const std::size_t most = call.settings.limits.trace_points; total_points_ > most) {
        if (!may_thin) {
            throw Refusal(kTooBig, fmt::format("{} has {} points, and the most is {}; add thin=true, or raise the "
                                               "server's --max-trace-points",
                                               kName, total_points_, most));
        }
        file_ = thinned(file_, most);
    }
    const std::string_view path = path_of(call.rest());
    url_ = path.substr(0, path.size() - kLastSegment.size());
    char separator = '/';
    for (const TracePoint& point : file_.points)
        fmt::format_to(std::back_inserter(url_), "{}{},{}", std::exchange(separator, ';'), point.at.lon, point.at.lat);
    url_ += call.rest().substr(path.size());
}

std::string PostedTrace::json_member() const {
    JsonWriter json;
    json.object("trace", [&] {
        json.member("total_points", total_points_);
        json.list("coordinates", file_.points, [&](const TracePoint& point) { json.value(point.at); });
    });
    return json.text() + ',';
}

}  // namespace osmroute::server

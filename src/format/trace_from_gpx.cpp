#include <expat.h>
#include <fmt/core.h>
#include <osmroute/error.hpp>

#include <array>
#include <exception>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "format/trace_file.hpp"

namespace osmroute {
namespace {

/// A file's tracks are its trace. One that has none may hold it as routes, or as waypoints.
constexpr std::array<std::string_view, 3> kPointElements{"trkpt", "rtept", "wpt"};

class GpxReader {
  public:
    explicit GpxReader(const std::string& name) : found_{TraceFile{name}, TraceFile{name}, TraceFile{name}} {
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* element, const char** attributes) {
                guard(self, [&](GpxReader& reader) { reader.start_element(element, attributes); });
            },
            [](void* self, const char* /*element*/) { guard(self, [](GpxReader& reader) { reader.end_element(); }); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            guard(self, [&](GpxReader& reader) {
                if (reader.time_) reader.time_->append(text, static_cast<std::size_t>(size));
            });
        });
    }

    TraceFile read(std::string_view text) && {
        constexpr std::size_t kPieceBytes = 1 << 20;
        while (!text.empty()) {
            const std::string_view piece = text.substr(0, kPieceBytes);
            text.remove_prefix(piece.size());
            const auto status = XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), text.empty());
            if (failure_) std::rethrow_exception(failure_);
            if (status == XML_STATUS_OK) continue;
            refuse(fmt::format("the XML is damaged or cut short ({}); export the file again",
                               XML_ErrorString(XML_GetErrorCode(parser_.get()))));
        }
        for (TraceFile& trace : found_) {
            if (!trace.points.empty()) return std::move(trace);
        }
        return std::move(found_.front());
    }

  private:
    /// An exception may not pass through expat, which is C.
    static void guard(void* self, const auto& work) {
        GpxReader& reader = *static_cast<GpxReader*>(self);
        try {
            if (!reader.failure_) work(reader);
        } catch (...) {
            reader.failure_ = std::current_exception();
            XML_StopParser(reader.parser_.get(), XML_FALSE);
        }
    }

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Error(ErrorCode::bad_input, fmt::format("{}, line {}: {}", found_.front().name,
                                                      XML_GetCurrentLineNumber(parser_.get()), problem));
    }

    void start_element(std::string_view name, const char** attributes) {
        name.remove_prefix(name.find(':') + 1);
        if (++depth_ == 1 && name != "gpx")
            refuse(fmt::format("this is <{:.40}> and not <gpx>; export the trace as GPX, GeoJSON or CSV", name));
        if (depth_ > 100) refuse("its elements are nested over 100 deep; export the file again");
        if (open_ != nullptr) {
            if (name == "time" && depth_ == point_depth_ + 1) time_.emplace();
            return;
        }
        starts_part_ |= name == "trk" || name == "trkseg" || name == "rte";
        for (std::size_t i = 0; i < kPointElements.size(); ++i) {
            if (name == kPointElements[i]) start_point(found_[i], attributes);
        }
    }

    void start_point(TraceFile& trace, const char** attributes) {
        std::optional<double> lat;
        std::optional<double> lon;
        for (; *attributes != nullptr; attributes += 2) {
            if (attributes[0] == std::string_view("lat")) lat = parse_number(attributes[1]);
            if (attributes[0] == std::string_view("lon")) lon = parse_number(attributes[1]);
        }
        if (!lat || !lon) refuse("the point needs lat and lon in decimal degrees; correct it or take it out");
        trace.points.push_back({.at = {*lat, *lon}, .starts_part = std::exchange(starts_part_, false)});
        trace.lines.push_back(XML_GetCurrentLineNumber(parser_.get()));
        trace.check_last_range();
        open_ = &trace;
        point_depth_ = depth_;
    }

    void end_element() {
        if (time_) open_->set_last_time(*time_);
        time_.reset();
        if (depth_-- == point_depth_) open_ = nullptr;
    }

    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::array<TraceFile, kPointElements.size()> found_;
    TraceFile* open_ = nullptr;  // The one whose last point has not ended.
    std::optional<std::string> time_;
    std::size_t depth_ = 0;
    std::size_t point_depth_ = 0;
    bool starts_part_ = false;
    std::exception_ptr failure_;
};

}  // namespace

void read_gpx(std::string_view text, TraceFile& trace) { trace = GpxReader(trace.name).read(text); }

}  // namespace osmroute

#pragma once

#include <string>

#include "format/trace_file.hpp"
#include "server/endpoints.hpp"

namespace osmroute::server {

/// The trace in the body of `POST /match/v1/{profile}/file?{options}`.
class PostedTrace {
  public:
    /// Whether the call has that form.
    static bool is_in(const Call& call);

    /// Throws if the file cannot be read, or has too many points and may not be thinned.
    explicit PostedTrace(const Call& call);

    [[nodiscard]] const TraceFile& file() const { return file_; }

    /// What would follow `/match` in a GET of these points with these options.
    [[nodiscard]] const std::string& url() const { return url_; }

    /// The answer's member `trace`, with a comma after it. It tells a client that has not read the file what is in it.
    [[nodiscard]] std::string json_member() const;

  private:
    TraceFile file_;
    std::size_t total_points_ = 0;
    std::string url_;
};

}  // namespace osmroute::server

#pragma once

#include <osmium/osm/entity_bits.hpp>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "import/xml_screening.hpp"

namespace osmium {
class OSMObject;
namespace memory {
class Buffer;
}
}  // namespace osmium

namespace osmroute {

/// An input file whose format is known and whose kind is usable.
class OsmFile {
  public:
    /// Gets each block of objects, and the share of the file that has been read.
    using BlockVisitor = std::function<void(const osmium::memory::Buffer&, double)>;

    struct Pass {
        osmium::osm_entity_bits::type kinds;
        bool needs_versions;
        unsigned threads;
    };

    /// Tells the format by the content, so that neither an odd name nor a web page saved as a map misleads.
    explicit OsmFile(const std::filesystem::path& path);

    void read(const Pass& pass, const BlockVisitor& visit) const;

    /// False for an object that the file marks as deleted.
    [[nodiscard]] bool exists(const osmium::OSMObject& object) const;

    [[noreturn]] void refuse(std::string_view reason) const;
    [[noreturn]] void refuse_as_history() const;

  private:
    void screen_as_pbf() const;
    void screen_as_xml();

    std::filesystem::path path_;
    std::string format_;
    DeletedObjects deleted_;
};

}  // namespace osmroute

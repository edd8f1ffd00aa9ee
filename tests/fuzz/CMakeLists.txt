# A project of its own, as libFuzzer needs Clang. run.sh configures it.
cmake_minimum_required(VERSION 3.22)
project(osmroute-fuzz LANGUAGES CXX)

set(OSMROUTE_BUILD "" CACHE PATH "An ordinary build of osmroute")
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/tools/cmake/dependencies.cmake)

# Only these are instrumented. They are linked first, so they replace their copies in the ordinary build's libraries.
set(parsers
    base/csv_reader base/text
    geo/check_polygon geo/coordinate geo/polyline
    store/map_file store/roads
    profile/applicable_tags profile/calendar profile/condition profile/node_rules profile/parse_profile
    profile/schedule profile/tag_values profile/turn_rules profile/way_rules
    import/xml_screening guidance/lanes services/speed_file
    format/csv_writer format/geojson_area format/json_reader format/point_columns format/trace_file
    format/trace_from_geojson format/trace_from_gpx
    server/endpoints server/explain_service server/general_options server/http server/isochrone_service
    server/match_service server/nearest_service server/page_endpoints server/posted_trace server/query server/request_parser
    server/route_service server/route_style server/rule_options server/table_service server/trip_service)
list(TRANSFORM parsers REPLACE .+ ${root}/src/\\0.cpp)
set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
file(GLOB targets CONFIGURE_DEPENDS *.cpp)
file(GLOB layers CONFIGURE_DEPENDS ${OSMROUTE_BUILD}/src/libosmroute_*.a)

add_executable(osmroute-fuzz ${parsers} ${targets} ../support/files.cpp ../support/json.cpp)
target_include_directories(osmroute-fuzz PRIVATE ${root}/include ${root}/src ${root}/tests)
target_compile_definitions(osmroute-fuzz PRIVATE OSMROUTE_SOURCE_DIR="${root}" _GLIBCXX_ASSERTIONS
    BOOST_ASIO_NO_DEPRECATED BOOST_BEAST_USE_STD_STRING_VIEW)
target_compile_options(osmroute-fuzz PRIVATE -std=c++20 -O1 -gline-tables-only -fno-omit-frame-pointer
    -fsanitize=address,undefined -fno-sanitize-recover=all -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/ignored.txt)
target_link_options(osmroute-fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(osmroute-fuzz PRIVATE -Wl,--start-group ${layers} -Wl,--end-group
    fmt::fmt osmroute::csv TBB::tbb ZLIB::ZLIB BZip2::BZip2 EXPAT::EXPAT Threads::Threads
    PkgConfig::osmroute_xxhash PkgConfig::osmroute_lz4 PkgConfig::osmroute_hwy)

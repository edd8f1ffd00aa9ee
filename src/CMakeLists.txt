# Header-only libraries, which only building osmroute needs.
foreach(header boost/geometry.hpp osmium/version.hpp protozero/varint.hpp toml++/toml.h rapidjson/writer.h utf8.h)
    string(MAKE_C_IDENTIFIER "OSMROUTE_DIR_OF_${header}" folder)
    find_path(${folder} ${header} REQUIRED)
    include_directories(SYSTEM ${${folder}})
endforeach()

# The public headers. The generic searches need nothing else.
add_library(osmroute_headers INTERFACE)
add_library(osmroute::headers ALIAS osmroute_headers)
set_target_properties(osmroute_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(osmroute_headers INTERFACE cxx_std_20)
target_include_directories(osmroute_headers INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Each folder is one library, and names the layers and outside libraries that it uses.
function(add_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(osmroute_${name} STATIC ${sources})
    set_target_properties(osmroute_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_include_directories(osmroute_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(osmroute_${name} PUBLIC osmroute_headers PRIVATE fmt::fmt ${ARGN})
    if(install_layers)
        install(TARGETS osmroute_${name} EXPORT osmroute-targets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/osmroute)
    endif()
endfunction()

set(install_layers ${OSMROUTE_INSTALL})
add_layer(base osmroute::csv)
add_layer(geo osmroute_base)
add_layer(store osmroute_geo PkgConfig::osmroute_xxhash)
add_layer(profile osmroute_store)
add_layer(import osmroute_store TBB::tbb ZLIB::ZLIB BZip2::BZip2 EXPAT::EXPAT Threads::Threads
    PkgConfig::osmroute_lz4 PkgConfig::osmroute_hwy)
add_layer(graph osmroute_profile TBB::tbb)
add_layer(search osmroute_graph)
add_layer(index osmroute_graph TBB::tbb)
add_layer(guidance osmroute_graph)
add_layer(services osmroute_import osmroute_search osmroute_index osmroute_guidance TBB::tbb)

add_library(osmroute INTERFACE)
add_library(osmroute::osmroute ALIAS osmroute)
target_link_libraries(osmroute INTERFACE osmroute_services)

target_compile_definitions(osmroute_import PRIVATE OSMIUM_WITH_LZ4)
target_compile_definitions(osmroute_services PRIVATE OSMROUTE_VERSION="${PROJECT_VERSION}")

# Some builds of xxHash can choose their vector instructions at run time.
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::osmroute_xxhash)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h OSMROUTE_XXHASH_DISPATCH)
if(OSMROUTE_XXHASH_DISPATCH)
    target_compile_definitions(osmroute_store PRIVATE OSMROUTE_XXHASH_DISPATCH)
endif()

set(profiles "")
foreach(name car bike foot truck)
    set(file ${PROJECT_SOURCE_DIR}/data/profiles/${name}.toml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} toml)
    string(APPEND profiles "BuiltInProfile{\"${name}\", R\"toml(${toml})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_profiles.inc CONTENT "@profiles@" @ONLY)
target_include_directories(osmroute_profile PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(OSMROUTE_PROGRAMS)
    find_package(CLI11 REQUIRED)
    # The layers from here on serve the programs alone, and have no public headers.
    set(install_layers OFF)
    add_layer(format osmroute_services EXPAT::EXPAT TBB::tbb)
    include(${PROJECT_SOURCE_DIR}/tools/cmake/embed_page.cmake)
    target_include_directories(osmroute_format PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
    add_layer(server osmroute_format Threads::Threads)
    target_compile_definitions(osmroute_server PRIVATE BOOST_ASIO_NO_DEPRECATED BOOST_BEAST_USE_STD_STRING_VIEW)
    add_layer(cli osmroute_server CLI11::CLI11 TBB::tbb)

    # For the programs, tests and benchmarks, which use the private headers too.
    add_library(osmroute_internal INTERFACE)
    target_include_directories(osmroute_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(osmroute_internal INTERFACE osmroute_cli fmt::fmt)
endif()

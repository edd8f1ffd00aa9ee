find_package(benchmark REQUIRED)
pkg_check_modules(osmroute_deflate REQUIRED QUIET IMPORTED_TARGET libdeflate)

function(add_program name)
    string(REPLACE - _ source ${name})
    add_executable(${name} ${source}.cpp)
    target_link_libraries(${name} PRIVATE osmroute_internal ${ARGN})
    # Loading a library that it never calls would be a good part of one route's time.
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
endfunction()

add_program(osm-prep PkgConfig::osmroute_deflate)
add_program(osm-route)
add_program(osm-bench benchmark::benchmark)

find_package(benchmark REQUIRED)
pkg_check_modules(osmroute_deflate REQUIRED QUIET IMPORTED_TARGET libdeflate)

add_custom_target(programs)

# A program is its source here and its page in docs/man.
function(add_program name)
    string(REPLACE - _ source ${name})
    add_executable(${name} ${source}.cpp)
    target_link_libraries(${name} PRIVATE osmroute_internal ${ARGN})
    # Loading a library that it never calls would be a good part of one route's time.
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--gc-sections)
    add_dependencies(programs ${name})
    if(OSMROUTE_INSTALL)
        install(TARGETS ${name})
        install(FILES ${PROJECT_SOURCE_DIR}/docs/man/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endfunction()

add_program(osm-prep PkgConfig::osmroute_deflate)
add_program(osm-route)
add_program(osm-serve)
add_program(osm-bench benchmark::benchmark)

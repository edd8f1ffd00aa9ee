# Everything to install but the layers and programs, which add_layer and add_program register.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/osmroute)

install(DIRECTORY include/osmroute TYPE INCLUDE)
install(DIRECTORY data/profiles DESTINATION ${CMAKE_INSTALL_DATADIR}/osmroute)
install(FILES data/nginx.conf DESTINATION ${CMAKE_INSTALL_DATADIR}/osmroute)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN man EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

install(TARGETS osmroute_headers EXPORT osmroute-headers)
install(TARGETS osmroute EXPORT osmroute-targets)
install(EXPORT osmroute-headers NAMESPACE osmroute:: DESTINATION ${package_dir})
install(EXPORT osmroute-targets NAMESPACE osmroute:: DESTINATION ${package_dir})
write_basic_package_version_file(osmroute-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES tools/cmake/osmroute-config.cmake tools/cmake/dependencies.cmake
    ${PROJECT_BINARY_DIR}/osmroute-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "Osmroute maintainers <maintainers@users.noreply.osmroute.example>")
    set(CPACK_PACKAGE_DESCRIPTION "Prepares OpenStreetMap extracts and finds routes on them for cars, bikes,
walkers and trucks. Holds the programs, and the C++ library with its generic
A* search.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    # The programs' shared libraries are found by dpkg-shlibdeps. The list is what dependencies.cmake looks for.
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "libbz2-dev, libexpat1-dev, libcsv-dev, libfmt-dev, libhwy-dev, liblz4-dev, libtbb-dev, libxxhash-dev, pkg-config, zlib1g-dev")
    include(CPack)
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp checker/*.cpp fuzz/*.cpp)
add_executable(osmroute-tests ${sources})
add_dependencies(osmroute-tests osm-prep osm-route osm-serve osm-bench)
target_include_directories(osmroute-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(osmroute-tests SYSTEM PRIVATE
    ${OSMROUTE_DIR_OF_osmium_version_hpp} ${OSMROUTE_DIR_OF_boost_geometry_hpp} ${OSMROUTE_DIR_OF_rapidjson_writer_h})
target_link_libraries(osmroute-tests PRIVATE osmroute_internal GTest::gmock_main GTest::gmock GTest::gtest
    ZLIB::ZLIB BZip2::BZip2 EXPAT::EXPAT PkgConfig::osmroute_lz4 Threads::Threads)
target_compile_definitions(osmroute-tests PRIVATE OSMIUM_WITH_LZ4 BOOST_BEAST_USE_STD_STRING_VIEW
    OSMROUTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    OSMROUTE_PROGRAM_DIR="$<TARGET_FILE_DIR:osm-prep>"
    OSMROUTE_CACHE_DIR="${CMAKE_CURRENT_BINARY_DIR}/cache")
# The time goes into the library, so optimising the tests any further would only slow their build.
target_compile_options(osmroute-tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(osmroute-tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

gtest_discover_tests(osmroute-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# The tests in JavaScript. tools/test.sh installs Node.js, their packages and Chromium.
foreach(suite Clients Page)
    string(TOLOWER ${suite} folder)
    add_test(NAME ${suite} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
        COMMAND sh -c "test -d ../node_modules || exit 77; exec node --test")
    set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77
        ENVIRONMENT OSMROUTE_PROGRAM_DIR=${PROJECT_BINARY_DIR}/bin)
endforeach()

add_library(osmroute_tbb_order OBJECT EXCLUDE_FROM_ALL tbb_order.cpp)
target_link_libraries(osmroute_tbb_order PUBLIC TBB::tbb ${CMAKE_DL_LIBS})
target_compile_options(osmroute_tbb_order PRIVATE -fno-access-control)
if(OSMROUTE_SANITIZE STREQUAL thread)
    target_link_libraries(osm-serve PRIVATE osmroute_tbb_order)
    target_link_libraries(osm-prep PRIVATE osmroute_tbb_order)
    # The sanitizer passes over Asio's fences. That could only add reports, and never hide one.
    target_compile_options(osmroute_server PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

add_test(NAME Threads WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND sh -c "command -v node || exit 77; exec node --test")
set_tests_properties(Threads PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "OSMROUTE_PROGRAM_DIR=${PROJECT_BINARY_DIR}/bin;TSAN_OPTIONS=halt_on_error=1")

find_package(benchmark REQUIRED)

foreach(source grid_bench library_prep rank_pairs sample_points search_bench service_bench)
    string(REPLACE _ - name ${source})
    add_executable(${name} ${source}.cpp)
    target_link_libraries(${name} PRIVATE osmroute_internal benchmark::benchmark)
endforeach()
target_sources(service-bench PRIVATE places.cpp requests.cpp workloads.cpp)

# The sanitizers would only make it slow: the other tests cover what it runs.
if(NOT OSMROUTE_SANITIZE)
    add_test(NAME Benchmarks COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_run.py)
    set_tests_properties(Benchmarks PROPERTIES ENVIRONMENT OSMROUTE_PROGRAM_DIR=${PROJECT_BINARY_DIR}/bin)
endif()

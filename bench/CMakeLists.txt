find_package(benchmark REQUIRED)

foreach(source grid_bench rank_pairs sample_points search_bench service_bench)
    string(REPLACE _ - name ${source})
    add_executable(${name} ${source}.cpp)
    target_link_libraries(${name} PRIVATE osmroute_internal benchmark::benchmark)
endforeach()

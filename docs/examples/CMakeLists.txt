add_custom_target(examples)

function(add_example name library)
    add_executable(example-${name} ${name}.cpp)
    target_link_libraries(example-${name} PRIVATE ${library})
    add_dependencies(examples example-${name})
endfunction()

add_example(numbers osmroute::headers)
add_example(graph osmroute::headers)
add_example(ladder osmroute::headers)
add_example(grid osmroute::headers)
add_example(helsinki osmroute::osmroute)
add_example(route osmroute::osmroute)

# find_package(osmroute) gives osmroute::osmroute and osmroute::headers.
# find_package(osmroute COMPONENTS headers) gives only the second, and needs no other library.
foreach(osmroute_component IN LISTS osmroute_FIND_COMPONENTS)
    if(osmroute_component MATCHES "^(headers|osmroute)$")
        set(osmroute_${osmroute_component}_FOUND TRUE)
    elseif(osmroute_FIND_REQUIRED_${osmroute_component})
        set(osmroute_FOUND FALSE)
        set(osmroute_NOT_FOUND_MESSAGE "there is no component '${osmroute_component}'; choose headers or osmroute")
        return()
    endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/osmroute-headers.cmake")
if(NOT osmroute_FIND_COMPONENTS STREQUAL "headers")
    include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/osmroute-targets.cmake")
endif()

# A project of someone else's, which check.sh builds away from the checkout.
cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

if(OSMROUTE_URL)
    include(FetchContent)
    FetchContent_Declare(osmroute GIT_REPOSITORY ${OSMROUTE_URL} GIT_TAG ${OSMROUTE_TAG} SOURCE_DIR ${OSMROUTE_CLONE})
    FetchContent_MakeAvailable(osmroute)
else()
    find_package(osmroute REQUIRED COMPONENTS headers)
    if(TARGET fmt::fmt)
        message(FATAL_ERROR "the headers alone must need no other library")
    endif()
    find_package(osmroute REQUIRED)
endif()

add_executable(uses-library uses_library.cpp)
target_link_libraries(uses-library PRIVATE osmroute::osmroute)

add_executable(uses-headers uses_headers.cpp)
target_link_libraries(uses-headers PRIVATE osmroute::headers)

cmake_minimum_required(VERSION 3.22)
project(awaitcheck VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Conformance test kit for task types, async method builders and awaitables")

option(AWAITCHECK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(AWAITCHECK_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(AWAITCHECK_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

include(tools/cmake/Project.cmake)
include(tools/cmake/Spec.cmake)
include(tools/packaging/AwaitcheckHelpers.cmake)

add_subdirectory(kit)
add_subdirectory(reference)
add_subdirectory(cases)
add_subdirectory(tools)

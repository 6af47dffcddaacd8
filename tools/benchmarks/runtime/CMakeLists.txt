# A project of its own, which uses the runtime as any other would.
cmake_minimum_required(VERSION 3.22)
project(runtime_benchmark LANGUAGES C CXX)

add_subdirectory(../../.. awaitcheck EXCLUDE_FROM_ALL)
if(NOT AWC_DOTNET_FOUND)
  message(FATAL_ERROR "This benchmark needs a .NET SDK, on PATH or in DOTNET_ROOT")
endif()

add_executable(ours ours.c)
target_link_libraries(ours PRIVATE awaitcheck::runtime)

add_executable(coroutine coroutine.cpp)
target_compile_features(coroutine PRIVATE cxx_std_20)
target_link_libraries(coroutine PRIVATE -pthread)

foreach(type Task pooled)
  foreach(gate Awaiter Source)
    awc_add_assembly(${type}-${gate} PROGRAM SOURCES Cases.cs ${gate}Gate.cs Managed.cs
      OPTIONS -define:TYPE_${type} FOLDER ${CMAKE_CURRENT_BINARY_DIR})
  endforeach()
endforeach()
# This replaces the kit's settings, which favour start-up time, with .NET's defaults.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/defaults.runtimeconfig.json "{\"runtimeOptions\": {\"framework\":
  {\"name\": \"Microsoft.NETCore.App\", \"version\": \"${AWC_DOTNET_MAJOR}.0.0\"}}}\n")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/dotnet.path "${AWC_DOTNET}")

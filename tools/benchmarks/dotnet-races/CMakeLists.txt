# The kit, with a .NET worker that can time its search.
cmake_minimum_required(VERSION 3.22)
project(bench-dotnet-races C)

set(AWAITCHECK_TESTS ON)
add_subdirectory(../../.. kit EXCLUDE_FROM_ALL)
if(NOT AWC_DOTNET_FOUND)
  message(FATAL_ERROR "This benchmark needs a .NET SDK")
endif()

target_sources(worker-dotnet PRIVATE timed.c)
target_link_options(worker-dotnet PRIVATE "LINKER:--wrap=awc_controller_run")
file(WRITE ${PROJECT_BINARY_DIR}/dotnet.paths "${AWC_DOTNET}\n${AWC_DOTNET_SDK}\n${AWC_DOTNET_PACK}\n")

if(NOT AWAITCHECK_TESTS)
  return()
endif()

add_library(awc_testing STATIC assertions.c cli.c conditions.c dotnet.c files.c)
target_include_directories(awc_testing PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(awc_testing
  PUBLIC PkgConfig::AWC_GLIB PkgConfig::AWC_JANSSON PkgConfig::AWC_CRITERION)

set(runtime_config ${CMAKE_CURRENT_BINARY_DIR}/program.runtimeconfig.json)
awc_write_runtime_config(${runtime_config})
target_compile_definitions(awc_testing
  PUBLIC _GNU_SOURCE AWC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AWC_BUILD_DIR="${PROJECT_BINARY_DIR}"
    AWC_DOTNET="${AWC_DOTNET}" AWC_DOTNET_SDK="${AWC_DOTNET_SDK}"
  PRIVATE AWC_HAS_DOTNET=$<BOOL:${AWC_DOTNET_FOUND}> AWC_DOTNET_PACK="${AWC_DOTNET_PACK}"
    RUNTIME_CONFIG="${runtime_config}")

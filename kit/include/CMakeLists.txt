add_library(awc_headers INTERFACE)
target_include_directories(awc_headers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include>)

file(GLOB headers CONFIGURE_DEPENDS awaitcheck/*.h awaitcheck/*.hpp)
awc_ship_files(include/awaitcheck ${headers})
file(GLOB headers CONFIGURE_DEPENDS awaitcheck/coroutine/*.h awaitcheck/coroutine/*.hpp)
awc_ship_files(include/awaitcheck/coroutine ${headers})

add_subdirectory(tests)

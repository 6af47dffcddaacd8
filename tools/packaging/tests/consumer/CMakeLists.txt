# A project that uses awaitcheck: from the Git repository in FROM_GIT, or else an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(awaitcheck GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(awaitcheck)
else()
  find_package(awaitcheck 0.1 REQUIRED)
endif()
enable_testing()

awaitcheck_add_plugin(job SOURCES plugin.c second_file.c DEFINITIONS NUMBER=1)
awaitcheck_add_plugin(scenarios SOURCES scenarios.cpp COMMAND explore)
awaitcheck_add_test(builtin TARGETS reference SHARDS 2 ARGS --rule body-starts-once)

add_executable(headers headers.cpp)
target_link_libraries(headers PRIVATE awaitcheck::check awaitcheck::runtime)
target_compile_options(headers PRIVATE -Wall -Wextra -Werror)
add_test(NAME headers COMMAND headers $<TARGET_FILE:job>)

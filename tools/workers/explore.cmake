# The workers of the explore, valgrind and tsan checkers.

target_link_libraries(worker-native PRIVATE awc_tsan_passthrough awc_common_exports)

add_executable(worker-explore explore.c)
awc_source(worker-explore)
target_link_libraries(worker-explore PRIVATE
  awc_cases awc_tsan_passthrough awc_common_exports awc_native_checkers awc_worker)
awc_ship(worker-explore ${AWC_LIBEXEC})

# Whichever compiler builds the kit, clang says where its ThreadSanitizer runtime is.
if(NOT AWAITCHECK_TSAN_RUNTIME AND NOT CMAKE_CROSSCOMPILING)
  find_program(AWAITCHECK_CLANG clang)
  execute_process(COMMAND ${AWAITCHECK_CLANG} -fsanitize=thread "-###" -x c /dev/null
    ERROR_VARIABLE link_command OUTPUT_QUIET)
  string(REGEX MATCH "[^\"]*/libclang_rt\\.tsan(-[a-z0-9_]+)?\\.a" AWAITCHECK_TSAN_RUNTIME
    "${link_command}")
endif()
if(EXISTS "${AWAITCHECK_TSAN_RUNTIME}")
  add_executable(worker-tsan tsan.c)
  awc_source(worker-tsan)
  target_link_libraries(worker-tsan PRIVATE awc_cases awc_common_exports awc_native_checkers awc_worker
    -Wl,--whole-archive ${AWAITCHECK_TSAN_RUNTIME} -Wl,--no-whole-archive m rt resolv)
  target_link_options(worker-tsan PRIVATE LINKER:--export-dynamic LINKER:--no-as-needed)
  awc_ship(worker-tsan ${AWC_LIBEXEC})
else()
  message(STATUS "clang's ThreadSanitizer runtime was not found: the tsan checker is left out")
endif()

# awc_add_worker(NAME LIBRARY...): builds worker-NAME from NAME.c.
function(awc_add_worker name)
  add_executable(worker-${name} ${name}.c)
  awc_source(worker-${name})
  target_link_libraries(worker-${name} PRIVATE awc_cases ${ARGN} awc_worker)
  awc_ship(worker-${name} ${AWC_LIBEXEC})
endfunction()

awc_add_worker(native awc_native_heap awc_native_stacks awc_native_host awc_tsan_passthrough
  awc_common_exports)
awc_add_worker(explore awc_tsan_passthrough awc_common_exports awc_native_checkers)

# Whichever compiler builds the kit, clang says where its ThreadSanitizer runtime is.
if(NOT AWAITCHECK_TSAN_RUNTIME AND NOT CMAKE_CROSSCOMPILING)
  find_program(AWAITCHECK_CLANG clang)
  execute_process(COMMAND ${AWAITCHECK_CLANG} -fsanitize=thread "-###" -x c /dev/null
    ERROR_VARIABLE link_command OUTPUT_QUIET)
  string(REGEX MATCH "[^\"]*/libclang_rt\\.tsan(-[a-z0-9_]+)?\\.a" AWAITCHECK_TSAN_RUNTIME
    "${link_command}")
endif()
if(EXISTS "${AWAITCHECK_TSAN_RUNTIME}")
  awc_add_worker(tsan awc_common_exports awc_native_checkers
    -Wl,--whole-archive ${AWAITCHECK_TSAN_RUNTIME} -Wl,--no-whole-archive m rt resolv)
  target_link_options(worker-tsan PRIVATE LINKER:--export-dynamic LINKER:--no-as-needed)
else()
  message(STATUS "clang's ThreadSanitizer runtime was not found: the tsan checker is left out")
endif()

if(AWC_DOTNET_FOUND)
  awc_add_worker(dotnet awc_dotnet_host awc_controller)
  # The CLR has to find the pthread_create of kit/hosts/dotnet/worker/threads.c.
  file(GENERATE OUTPUT dotnet.exports CONTENT "{ pthread_create; };\n")
  target_link_options(worker-dotnet PRIVATE
    "LINKER:--dynamic-list=${CMAKE_CURRENT_BINARY_DIR}/dotnet.exports")
  add_dependencies(worker-dotnet Awaitcheck.Driver Awaitcheck.Generator Awaitcheck.Hooks
    Awaitcheck.Resolver Awaitcheck.Rewriter Awaitcheck.Scenarios)
endif()

set(scenarios scenario.c builders_test.c cache_test.c context_test.c memory_test.c
  operations_test.c pool_test.c task_test.c)

awc_add_test(runtime SOURCES ${scenarios} LIBRARIES awrt)

# The same scenarios without Criterion. The plain build, for Valgrind, links the library that ships,
# and so does the one that has ThreadSanitizer as a user's program would.
foreach(build plain user thread address)
  add_executable(scenarios_${build} alone.c ${scenarios})
  target_compile_definitions(scenarios_${build} PRIVATE SCENARIOS_ALONE)
  awc_source(scenarios_${build})
endforeach()
target_link_libraries(scenarios_plain PRIVATE awrt)
target_link_libraries(scenarios_user PRIVATE awrt -fsanitize=thread)
target_compile_options(scenarios_user PRIVATE -O1 -fsanitize=thread)

function(sanitize target)
  target_sources(${target} PRIVATE ${runtime_sources})
  target_include_directories(${target} PRIVATE ../include)
  target_compile_options(${target} PRIVATE -O1 -UNDEBUG ${ARGN})
  target_link_options(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE awc_headers Threads::Threads)
endfunction()
sanitize(scenarios_thread -fsanitize=thread)
sanitize(scenarios_address -fsanitize=address,undefined -fno-sanitize-recover=all)

awc_add_test(runtime_programs SOURCES programs_test.c LIBRARIES awc_testing)
add_dependencies(test_runtime_programs
  scenarios_plain scenarios_user scenarios_thread scenarios_address examples awrt_plugin)

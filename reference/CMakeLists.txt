# The task code starts no thread, so the plugin is made of it alone and can be explored.
set(task_sources async_void.c block.c cancellation.c combinators.c context.c continuation.c
  error.c framework_task.c promise.c reserve.c source.c)
set(runtime_sources ${task_sources} delay.c file.c loop.c platform.c thread_pool.c
  timeout.c timer_heap.c wait.c work_queue.c)
list(TRANSFORM task_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/src/)
list(TRANSFORM runtime_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/src/)

add_library(awrt STATIC ${runtime_sources})
add_library(awaitcheck::runtime ALIAS awrt)
target_include_directories(awrt PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(awrt PUBLIC $<BUILD_INTERFACE:awc_headers> -pthread)
target_compile_features(awrt PUBLIC c_std_11)
# Every await reads thread-locals. This model makes that a load, even in a shared object.
target_compile_options(awrt PRIVATE -ftls-model=initial-exec)
target_compile_options(awrt PRIVATE "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/src/visible_atomics.h\"")
set_target_properties(awrt PROPERTIES
  EXPORT_NAME runtime ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
awc_source(awrt)

file(GLOB headers CONFIGURE_DEPENDS include/awrt/*.h)
awc_ship_files(include/awrt ${headers})
configure_file(awrt.pc.in awrt.pc @ONLY)
awc_ship_files(lib/pkgconfig ${CMAKE_CURRENT_BINARY_DIR}/awrt.pc)
if(AWAITCHECK_INSTALL)
  install(TARGETS awrt EXPORT awaitcheck-targets DESTINATION lib)
endif()

function(awrt_add_plugin target file)
  add_library(${target} MODULE ${task_sources} plugin/combinators.c plugin/consumers.c plugin/plugin.c)
  target_include_directories(${target} PRIVATE include)
  target_link_libraries(${target} PRIVATE awc_headers Threads::Threads)
  # A thread that ends calls back into the plugin to empty its cache.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} PREFIX "" C_VISIBILITY_PRESET hidden)
  awc_source(${target})
  awc_ship(${target} ${AWC_LIBEXEC})
endfunction()

awrt_add_plugin(awrt_plugin reference)
target_link_options(awrt_plugin PRIVATE LINKER:--no-undefined)
awrt_add_plugin(awrt_instrumented_plugin reference-instrumented)
awaitcheck_instrument(awrt_instrumented_plugin)

if(PROJECT_IS_TOP_LEVEL OR AWAITCHECK_TESTS)
  add_subdirectory(examples)
endif()
if(AWAITCHECK_TESTS)
  add_subdirectory(tests)
endif()

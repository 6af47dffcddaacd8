# A second installation in this build folder, whose workers time their searches. See ./run.
function(add_timed_worker checker runner)
  set(worker worker-${checker})
  add_executable(timed-${worker} EXCLUDE_FROM_ALL timed.c ../../workers/${checker}.c)
  awc_source(timed-${worker})
  target_compile_definitions(timed-${worker} PRIVATE RUNNER="${runner}")
  foreach(property LINK_LIBRARIES LINK_OPTIONS)
    get_property(value TARGET ${worker} PROPERTY ${property})
    set_property(TARGET timed-${worker} PROPERTY ${property} "${value}")
  endforeach()
  target_link_options(timed-${worker} PRIVATE LINKER:--wrap=${runner})
  set_target_properties(timed-${worker} PROPERTIES OUTPUT_NAME ${worker}
    RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/${AWC_LIBEXEC}>)
endfunction()

if(TARGET worker-tsan)
  add_timed_worker(explore awc_run_explorer)
  add_timed_worker(tsan awc_run_tsan)
endif()

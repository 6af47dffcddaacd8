# The .NET worker, with a clock around its search. Only the benchmark builds it.
if(AWC_DOTNET_FOUND)
  add_executable(worker-dotnet-timed EXCLUDE_FROM_ALL timed.c ../../workers/dotnet.c)
  awc_source(worker-dotnet-timed)
  get_target_property(libraries worker-dotnet LINK_LIBRARIES)
  get_target_property(options worker-dotnet LINK_OPTIONS)
  target_link_libraries(worker-dotnet-timed PRIVATE ${libraries})
  target_link_options(worker-dotnet-timed PRIVATE ${options}
    "LINKER:--wrap=awc_controller_run,--wrap=awc_sched_run")
endif()

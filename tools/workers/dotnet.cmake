if(AWC_DOTNET_FOUND)
  add_executable(worker-dotnet dotnet.c)
  awc_source(worker-dotnet)
  target_link_libraries(worker-dotnet PRIVATE awc_dotnet_host awc_controller awc_cases awc_worker)
  # The CLR has to find the pthread_create of kit/hosts/dotnet/worker/threads.c.
  file(GENERATE OUTPUT dotnet.exports CONTENT "{ pthread_create; };\n")
  target_link_options(worker-dotnet PRIVATE
    "LINKER:--dynamic-list=${CMAKE_CURRENT_BINARY_DIR}/dotnet.exports")
  add_dependencies(worker-dotnet Awaitcheck.Driver Awaitcheck.Generator Awaitcheck.Hooks
    Awaitcheck.Resolver Awaitcheck.Rewriter Awaitcheck.Scenarios)
  awc_ship(worker-dotnet ${AWC_LIBEXEC})
endif()

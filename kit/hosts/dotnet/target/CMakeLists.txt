target_sources(awc_hosts PRIVATE builds.c files.c generate.c program.c rewrite.c sdk.c target.c)
target_link_libraries(awc_hosts PRIVATE PkgConfig::AWC_JANSSON)
# The kit's assemblies need a runtime as new as the SDK that built them.
target_compile_definitions(awc_hosts PRIVATE
  AWC_DOTNET_MAJOR=$<IF:$<BOOL:${AWC_DOTNET_FOUND}>,${AWC_DOTNET_MAJOR},10>)

add_subdirectory(tests)

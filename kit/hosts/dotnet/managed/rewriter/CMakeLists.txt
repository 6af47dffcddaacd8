set(AWAITCHECK_CECIL_DIR "" CACHE PATH
  "A folder with the assemblies of Mono.Cecil 0.11, to build without fetching them from NuGet")

set(cecil_names Mono.Cecil.dll Mono.Cecil.Pdb.dll Mono.Cecil.Rocks.dll)
set(folder ${PROJECT_BINARY_DIR}/${AWC_LIBEXEC}/dotnet)
list(TRANSFORM cecil_names PREPEND ${folder}/ OUTPUT_VARIABLE cecil)

set(origin ${AWAITCHECK_CECIL_DIR})
set(fetch)
if(NOT origin)
  set(version 0.11.6)
  set(origin ${CMAKE_CURRENT_BINARY_DIR}/packages/mono.cecil/${version}/lib/netstandard2.0)
  configure_file(cecil.csproj cecil.csproj COPYONLY)
  set(fetch COMMAND ${CMAKE_COMMAND} -E env DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
    DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    ${AWC_DOTNET} restore cecil.csproj --packages packages --disable-build-servers
    --verbosity quiet -p:CecilVersion=${version})
endif()
list(TRANSFORM cecil_names PREPEND ${origin}/ OUTPUT_VARIABLE originals)
add_custom_command(OUTPUT ${cecil} ${fetch}
  COMMAND ${CMAKE_COMMAND} -E copy ${originals} ${folder}
  COMMENT "Fetching Mono.Cecil" VERBATIM)
add_custom_target(cecil DEPENDS ${cecil})
if(AWAITCHECK_INSTALL)
  install(FILES ${cecil} DESTINATION ${AWC_LIBEXEC}/dotnet)
endif()

file(GLOB hooks CONFIGURE_DEPENDS hooks/*.cs shared/*.cs)
awc_add_assembly(Awaitcheck.Hooks SOURCES ${hooks})

file(GLOB tool CONFIGURE_DEPENDS tool/*.cs shared/*.cs)
awc_add_assembly(Awaitcheck.Rewriter PROGRAM SOURCES ${tool} REFERENCES ${cecil})
add_dependencies(Awaitcheck.Rewriter cecil)
add_dependencies(lint-Awaitcheck.Rewriter cecil)

if(AWAITCHECK_TESTS)
  add_subdirectory(tests)
endif()

# Fetches the two NuGet packages that the .NET host ships, and precompiles assemblies.
#
# AWC_CROSSGEN   the program that precompiles, or nothing if the build goes without it
include_guard(GLOBAL)

set(AWAITCHECK_CECIL_DIR "" CACHE PATH
  "A folder with the assemblies of Mono.Cecil 0.11, to build without NuGet. Nothing is precompiled")

# awc_fetch_package(ID VERSION FOLDER FILE...)
#
# Adds the command that fetches those files, and sets `fetched` to the folder that has them.
function(awc_fetch_package id version folder)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${id})
  string(TOLOWER ${id} name)
  set(fetched ${work}/packages/${name}/${version}/${folder})
  list(TRANSFORM ARGN PREPEND ${fetched}/ OUTPUT_VARIABLE files)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/download.csproj ${work}/download.csproj COPYONLY)
  add_custom_command(OUTPUT ${files} WORKING_DIRECTORY ${work}
    COMMAND ${CMAKE_COMMAND} -E env DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1
      DOTNET_GENERATE_ASPNET_CERTIFICATE=false
      ${AWC_DOTNET} restore download.csproj --packages packages --disable-build-servers
      --verbosity quiet -p:DownloadId=${id} -p:DownloadVersion=${version}
    COMMENT "Fetching ${id}" VERBATIM)
  set(fetched ${fetched} PARENT_SCOPE)
endfunction()

# Sets `result` to the command that writes `assembly` to `output`, with native code if it can.
function(awc_precompile_command result assembly output)
  if(NOT AWC_CROSSGEN)
    set(${result} ${CMAKE_COMMAND} -E copy ${assembly} ${output} PARENT_SCOPE)
    return()
  endif()
  # Of the runtime, since a reference assembly does not show the fields of its structs.
  file(GLOB runtimes "${AWC_DOTNET_SDK}/../../shared/Microsoft.NETCore.App/${AWC_DOTNET_MAJOR}.*")
  list(GET runtimes -1 runtime)
  list(TRANSFORM ARGN PREPEND --reference: OUTPUT_VARIABLE references)
  set(${result} ${AWC_CROSSGEN} ${assembly} --out ${output} --optimize --reference ${runtime}/*.dll
    ${references} PARENT_SCOPE)
endfunction()

# Adds the target crossgen, with the compiler for this processor alone.
function(awc_add_crossgen)
  add_custom_target(crossgen)
  set(AWC_CROSSGEN "" CACHE INTERNAL "")
  if(AWAITCHECK_CECIL_DIR OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(names crossgen2 libjitinterface_arm64.so libclrjit_universal_arm64_arm64.so)
    set(id Microsoft.NETCore.App.Crossgen2.linux-arm64)
  else()
    set(names crossgen2 libjitinterface_x64.so libclrjit_unix_x64_x64.so)
    set(id Microsoft.NETCore.App.Crossgen2.linux-x64)
  endif()
  string(REGEX REPLACE ".*/([^/]+)/ref/[^/]+$" "\\1" version "${AWC_DOTNET_PACK}")
  awc_fetch_package(${id} ${version} tools ${names})

  set(folder ${PROJECT_BINARY_DIR}/${AWC_LIBEXEC}/crossgen)
  list(TRANSFORM names PREPEND ${fetched}/ OUTPUT_VARIABLE originals)
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE copies)
  add_custom_command(OUTPUT ${copies} DEPENDS ${originals}
    COMMAND ${CMAKE_COMMAND} -E copy ${originals} ${folder} COMMAND chmod 755 ${copies} VERBATIM)
  add_custom_target(crossgen-files DEPENDS ${copies})
  add_dependencies(crossgen crossgen-files)
  set(AWC_CROSSGEN ${folder}/crossgen2 CACHE INTERNAL "")
  if(AWAITCHECK_INSTALL)
    install(PROGRAMS ${copies} DESTINATION ${AWC_LIBEXEC}/crossgen)
  endif()
endfunction()

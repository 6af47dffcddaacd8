# Finds a .NET SDK and builds C# with its compiler, without MSBuild or a package restore.
#
# AWC_DOTNET_FOUND   whether there is an SDK of version 10 or later
# AWC_DOTNET         its `dotnet` program
# AWC_DOTNET_SDK     its folder
# AWC_DOTNET_PACK    the folder of its reference assemblies
# AWC_DOTNET_MAJOR   its major version
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/DotnetPackages.cmake)

option(AWAITCHECK_DOTNET "Build the .NET host if there is a .NET SDK" ON)

function(awc_find_dotnet)
  set(AWC_DOTNET_FOUND OFF CACHE INTERNAL "")
  if(NOT AWAITCHECK_DOTNET)
    return()
  endif()
  # Only where the program itself will look.
  find_program(on_path dotnet PATHS ENV PATH NO_DEFAULT_PATH NO_CACHE)
  foreach(program "$ENV{DOTNET_ROOT}/dotnet" "${on_path}")
    execute_process(COMMAND "${program}" --list-sdks OUTPUT_VARIABLE listing ERROR_QUIET)
    # The newest is last.
    if(NOT listing MATCHES "(^|\n)(([0-9]+)\\.[^ \n]+) \\[([^\n]*)/sdk\\]\n?$")
      continue()
    endif()
    set(version ${CMAKE_MATCH_2})
    set(major ${CMAKE_MATCH_3})
    set(root "${CMAKE_MATCH_4}")
    file(GLOB packs "${root}/packs/Microsoft.NETCore.App.Ref/${major}.*/ref/net${major}.0")
    if(major GREATER_EQUAL 10 AND packs)
      list(SORT packs COMPARE NATURAL)
      list(GET packs -1 pack)
      set(AWC_DOTNET_FOUND ON CACHE INTERNAL "")
      set(AWC_DOTNET "${root}/dotnet" CACHE INTERNAL "")
      set(AWC_DOTNET_SDK "${root}/sdk/${version}" CACHE INTERNAL "")
      set(AWC_DOTNET_PACK "${pack}" CACHE INTERNAL "")
      set(AWC_DOTNET_MAJOR ${major} CACHE INTERNAL "")
      message(STATUS "Found .NET SDK ${version} in ${root}")
      return()
    endif()
  endforeach()
  message(STATUS "No .NET SDK 10 or later on PATH or in DOTNET_ROOT: building without the .NET host")
endfunction()

awc_find_dotnet()

# Runs the SDK's analyzers and its formatting check on every assembly below.
add_custom_target(lint-csharp)

# awc_add_assembly(NAME SOURCES ... [REFERENCES ...] [OPTIONS ...] [PROGRAM | HOSTED] [FOLDER folder])
#
# Adds the target NAME, which builds NAME.dll, and sets NAME_DLL to its path. Without a FOLDER it
# is precompiled, and shipped in libexec/awaitcheck/dotnet. A reference is the path of an assembly or
# the NAME of an earlier call. A PROGRAM runs with `dotnet exec NAME.dll`, and a HOSTED library can
# start a runtime through hostfxr. OPTIONS go to the compiler.
function(awc_add_assembly name)
  cmake_parse_arguments(PARSE_ARGV 1 assembly "PROGRAM;HOSTED" "FOLDER" "SOURCES;REFERENCES;OPTIONS")
  set(folder "${assembly_FOLDER}")
  if(NOT folder)
    set(folder "${PROJECT_BINARY_DIR}/${AWC_LIBEXEC}/dotnet")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  set(dll "${folder}/${name}.dll")
  set(${name}_DLL "${dll}" CACHE INTERNAL "")
  set(shipped "${dll}")

  set(arguments -nologo -nostdlib -deterministic -optimize -unsafe -nullable:enable -warn:9999
    ${assembly_OPTIONS})
  if(assembly_PROGRAM)
    list(APPEND arguments -target:exe)
  else()
    list(APPEND arguments -target:library)
  endif()
  if(assembly_PROGRAM OR assembly_HOSTED)
    awc_write_runtime_config("${folder}/${name}.runtimeconfig.json")
    list(APPEND shipped "${folder}/${name}.runtimeconfig.json")
  endif()

  file(GLOB framework "${AWC_DOTNET_PACK}/*.dll")
  set(inputs)
  set(earlier)
  set(references)
  foreach(reference IN LISTS framework assembly_REFERENCES)
    if(TARGET "${reference}")
      list(APPEND earlier ${reference})
      set(reference "${${reference}_DLL}")
      list(APPEND inputs "${reference}")
    endif()
    list(APPEND arguments "-reference:\"${reference}\"")
    if(NOT reference IN_LIST framework)
      list(APPEND references "${reference}")
    endif()
  endforeach()
  foreach(source IN LISTS assembly_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND inputs "${source}")
    list(APPEND arguments "\"${source}\"")
  endforeach()
  list(JOIN arguments "\n" lines)
  set(response "${CMAKE_CURRENT_BINARY_DIR}/${name}.rsp")
  file(GENERATE OUTPUT "${response}" CONTENT "${lines}\n")

  set(csc "${AWC_DOTNET}" exec "${AWC_DOTNET_SDK}/Roslyn/bincore/csc.dll" -noconfig "@${response}")
  set(compiled "${dll}")
  set(precompile)
  if(NOT assembly_FOLDER)
    set(compiled "${CMAKE_CURRENT_BINARY_DIR}/il/${name}.dll")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/il")
    awc_precompile_command(precompile "${compiled}" "${dll}" ${references})
  endif()
  add_custom_command(OUTPUT "${dll}"
    COMMAND ${csc} "-out:${compiled}" $<$<BOOL:${AWAITCHECK_WERROR}>:-warnaserror>
    COMMAND ${precompile}
    DEPENDS ${inputs} "${response}"
    COMMENT "Building C# assembly ${name}.dll" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${dll}")
  if(NOT assembly_FOLDER)
    add_dependencies(${name} crossgen)
  endif()
  if(AWAITCHECK_INSTALL AND NOT assembly_FOLDER)
    install(FILES ${shipped} DESTINATION ${AWC_LIBEXEC}/dotnet)
  endif()

  set(sdk "${AWC_DOTNET_SDK}/Sdks/Microsoft.NET.Sdk")
  add_custom_target(lint-${name}
    COMMAND ${csc} "-out:${CMAKE_CURRENT_BINARY_DIR}/${name}.dll" -warnaserror
      "-analyzer:${sdk}/analyzers/Microsoft.CodeAnalysis.NetAnalyzers.dll"
      "-analyzer:${sdk}/analyzers/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"
      "-analyzer:${sdk}/codestyle/cs/Microsoft.CodeAnalysis.CodeStyle.dll"
      "-analyzer:${sdk}/codestyle/cs/Microsoft.CodeAnalysis.CSharp.CodeStyle.dll"
      "-analyzerconfig:${sdk}/analyzers/build/config/analysislevel_10_recommended.globalconfig"
      "-analyzerconfig:${CMAKE_CURRENT_FUNCTION_LIST_DIR}/csharp.globalconfig"
    COMMENT "Analyzing ${name}" VERBATIM)
  add_dependencies(lint-csharp lint-${name})
  if(earlier)
    add_dependencies(${name} ${earlier})
    add_dependencies(lint-${name} ${earlier})
  endif()
endfunction()

# The kit's managed programs run on the newest runtime there is, and start as fast as they can.
# Asking for a prerelease lets that be a preview, which a preview SDK needs.
function(awc_write_runtime_config path)
  file(GENERATE OUTPUT "${path}" CONTENT "{
  \"runtimeOptions\": {
    \"rollForward\": \"LatestMajor\",
    \"framework\": { \"name\": \"Microsoft.NETCore.App\", \"version\": \"${AWC_DOTNET_MAJOR}.0.0-0\" },
    \"configProperties\": {
      \"System.GC.Concurrent\": false,
      \"System.Globalization.Invariant\": true,
      \"System.Globalization.PredefinedCulturesOnly\": false,
      \"System.Runtime.TieredPGO\": false
    }
  }
}
")
endfunction()

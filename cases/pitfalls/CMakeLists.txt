file(GLOB gallery CONFIGURE_DEPENDS awaitables/* builders/* coroutines/* usage/* support/*)
set(job ${PROJECT_SOURCE_DIR}/cases/mutants/native)
awc_ship_files(${AWC_SHARE}/pitfalls ${gallery} ${job}/job.c ${job}/job.h ${job}/runtime.c)

# The command compiles the gallery when it runs. This is for the compiler's and the linter's checks.
list(FILTER gallery INCLUDE REGEX "/(awaitables|builders|usage)/[^/]*\\.c$")
add_library(awc_pitfalls OBJECT EXCLUDE_FROM_ALL ${gallery})
awc_source(awc_pitfalls)
target_include_directories(awc_pitfalls PRIVATE support ${job})
target_compile_definitions(awc_pitfalls PRIVATE BROKEN JOB_IS_LINKED_IN SUBJECT_NAME="job")
target_compile_options(awc_pitfalls PRIVATE -Wno-override-init -Wno-unused-parameter)
target_link_libraries(awc_pitfalls PRIVATE awrt)

if(NOT AWAITCHECK_TESTS)
  return()
endif()

add_library(awc_pitfall_checks STATIC tests/checks.c)
target_link_libraries(awc_pitfall_checks PUBLIC awc_mutants)
awc_add_test(pitfall_command SOURCES tests/command_test.c LIBRARIES awc_pitfall_checks awc_core)
awc_add_test(pitfalls_native SOURCES tests/native_test.c LIBRARIES awc_pitfall_checks)
awc_add_test(pitfalls_cpp SOURCES tests/cpp_test.c LIBRARIES awc_pitfall_checks)
awc_add_test(pitfalls_dotnet SOURCES tests/dotnet_test.c LIBRARIES awc_pitfall_checks LABELS dotnet)

# For the target lint-csharp: every C# version, as the command derives it.
if(AWC_DOTNET_FOUND)
  add_custom_target(pitfall-sources
    COMMAND ${CMAKE_COMMAND} -E rm -rf written
    COMMAND $<TARGET_FILE:awc_cli> pitfall --all --write written > written.txt
    COMMAND sh -c "cat written/*/*.cs > versions.cs"
    BYPRODUCTS versions.cs VERBATIM)
  # For the unindented namespace of a version, the members that the pattern asks of a builder,
  # members that only a replaced region used, and a class that only some pitfalls derive from.
  awc_add_assembly(PitfallVersions SOURCES ${CMAKE_CURRENT_BINARY_DIR}/versions.cs
    FOLDER ${CMAKE_CURRENT_BINARY_DIR}
    OPTIONS -nowarn:IDE0055,CA1000,CA1822,IDE0051,IDE0052,CA1852)
  set_target_properties(PitfallVersions PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(lint-PitfallVersions pitfall-sources)
endif()

# Each subject has a namespace of its own. Those of libraries/ are correct, and each of variants/
# differs from one of them as its first line says. Each promise of designs/ gets a task type from
# templates/.
if(NOT AWC_DOTNET_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS base/*.cs libraries/*.cs variants/*.cs)
file(GLOB designs CONFIGURE_DEPENDS designs/*.cs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${designs})

function(add_task_type name promise template)
  configure_file(templates/${template}.cs.in ${name}.${template}.cs @ONLY)
  set(sources ${sources} ${CMAKE_CURRENT_BINARY_DIR}/${name}.${template}.cs PARENT_SCOPE)
endfunction()

add_task_type(Generic Promise<T> Generic)
foreach(file IN LISTS designs)
  file(STRINGS ${file} declarations REGEX "^internal sealed .*class .* : [A-Za-z]*Promise")
  foreach(declaration IN LISTS declarations)
    if(NOT declaration MATCHES "class (([A-Za-z]+)(<T>)?) : ([A-Za-z]+)")
      continue()
    elseif(CMAKE_MATCH_3)
      set(template Generic)
    elseif(CMAKE_MATCH_4 STREQUAL "VoidPromise")
      set(template FireAndForget)
    else()
      set(template NonGeneric)
    endif()
    add_task_type(${CMAKE_MATCH_2} ${CMAKE_MATCH_1} ${template})
  endforeach()
endforeach()

awc_add_assembly(DotnetMutants SOURCES ${sources} ${designs}
  FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin
  # For the copy of the attribute, fields that mutants never write, the members that the pattern
  # asks of a builder, and advice on speed.
  OPTIONS -debug:embedded -nowarn:CS0436,CS0649,CA1000,CA1822,CA1859)

awc_add_test(mutants_dotnet SOURCES tests/mutants_test.c LIBRARIES awc_mutants LABELS dotnet)
# Two tests that start at once would each prepare the assembly, before either finds it in the cache.
set_tests_properties(mutants_dotnet PROPERTIES ENVIRONMENT CRITERION_JOBS=1)
target_compile_definitions(test_mutants_dotnet PRIVATE MUTANTS="${DotnetMutants_DLL}")
add_dependencies(test_mutants_dotnet DotnetMutants)

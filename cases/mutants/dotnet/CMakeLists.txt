# Every subject is a copy of one of libraries/, in a namespace of its own. A copy has either the
# edits of edits.cmake, or one of the promises of designs/ in place of the correct one.
if(NOT AWC_DOTNET_FOUND)
  return()
endif()

file(GLOB base CONFIGURE_DEPENDS base/*.cs)
file(GLOB libraries CONFIGURE_DEPENDS libraries/*.cs)
file(GLOB designs CONFIGURE_DEPENDS designs/*.cs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${libraries} ${designs})
set(copies)

# derive(NAME LIBRARY [OLD NEW]...)
function(derive name library)
  file(READ libraries/${library}.cs code)
  string(REPLACE "namespace ${library};" "namespace ${name};" code "${code}")
  math(EXPR last "${ARGC} - 2")
  foreach(old RANGE 2 ${last} 2)
    math(EXPR new "${old} + 1")
    string(FIND "${code}" "${ARGV${old}}" found)
    if(found EQUAL -1)
      message(FATAL_ERROR "${name}: libraries/${library}.cs lacks \"${ARGV${old}}\"")
    endif()
    string(REPLACE "${ARGV${old}}" "${ARGV${new}}" code "${code}")
  endforeach()
  string(MD5 unique "${code}")
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/${name}-${unique}.cs")
  file(CONFIGURE OUTPUT "${copy}" CONTENT "${code}" @ONLY)
  set(copies ${copies} "${copy}" PARENT_SCOPE)
endfunction()

include(edits.cmake)

set(without_result
  "Job<T>" "Job" "JobBuilder<T>" "JobBuilder" "JobBuilder<>" "JobBuilder"
  "T GetResult" "void GetResult" "(T result)" "()" "(result)" "(default)" "<T>" "<Nothing>")
foreach(file IN LISTS designs)
  file(STRINGS ${file} declarations REGEX "^internal sealed .*class .* : [A-Za-z]*Promise")
  foreach(declaration IN LISTS declarations)
    if(NOT declaration MATCHES "class (([A-Za-z]+)(<T>)?) : ([A-Za-z]+)")
      continue()
    endif()
    set(name ${CMAKE_MATCH_2})
    set(rent "Rent<Promise<T>>" "Rent<Mutants.${CMAKE_MATCH_1}>")
    if(CMAKE_MATCH_3)
      derive(${name} Generic ${rent})
    elseif(CMAKE_MATCH_4 STREQUAL "VoidPromise")
      derive(${name} Generic ${rent} ${without_result} "GetAwaiter" "Self")
    else()
      derive(${name} Generic ${rent} ${without_result})
    endif()
  endforeach()
endforeach()

awc_add_assembly(DotnetMutants SOURCES ${base} ${libraries} ${designs} ${copies}
  FOLDER ${CMAKE_CURRENT_BINARY_DIR}/bin
  # For the copy of the attribute, fields that mutants never write, the members that the pattern
  # asks of a builder, and advice on speed.
  OPTIONS -debug:embedded -nowarn:CS0436,CS0649,CA1000,CA1822,CA1859)

awc_add_test(mutants_dotnet SOURCES tests/mutants.c LIBRARIES awc_mutants LABELS dotnet)
# Two tests that start at once would each prepare the assembly, before either finds it in the cache.
set_tests_properties(mutants_dotnet PROPERTIES ENVIRONMENT CRITERION_JOBS=1)
awc_write_runtime_config(${CMAKE_CURRENT_BINARY_DIR}/listings.runtimeconfig.json)
target_compile_definitions(test_mutants_dotnet PRIVATE MUTANTS="${DotnetMutants_DLL}"
  DOTNET="${AWC_DOTNET}" DOTNET_SDK="${AWC_DOTNET_SDK}" DOTNET_PACK="${AWC_DOTNET_PACK}"
  RUNTIME_CONFIG="${CMAKE_CURRENT_BINARY_DIR}/listings.runtimeconfig.json")
add_dependencies(test_mutants_dotnet DotnetMutants)

# Functions for projects that use awaitcheck, through find_package or FetchContent.
include_guard(GLOBAL)

# awaitcheck_add_test(NAME TARGETS target... [COMMAND run|explore] [CONFIG file] [SHARDS count]
#                     [ARGS argument...])
#
# Registers the command with CTest, as NAME or as NAME-1 to NAME-count. It runs in the current
# source folder, so an awaitcheck.yaml there applies.
function(awaitcheck_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMMAND;CONFIG;SHARDS" "TARGETS;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_TARGETS)
    message(FATAL_ERROR "awaitcheck_add_test(${name}) needs TARGETS, and takes only COMMAND, "
      "CONFIG, SHARDS and ARGS besides")
  endif()
  if(NOT arg_COMMAND)
    set(arg_COMMAND run)
  endif()
  set(command $<TARGET_FILE:awaitcheck::cli> ${arg_COMMAND} ${arg_TARGETS})
  if(arg_CONFIG)
    list(APPEND command --config ${arg_CONFIG})
  endif()
  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  foreach(shard RANGE 1 ${arg_SHARDS})
    set(test ${name})
    set(part)
    if(arg_SHARDS GREATER 1)
      set(test ${name}-${shard})
      set(part --shard ${shard}/${arg_SHARDS})
    endif()
    add_test(NAME ${test} COMMAND ${command} ${part} ${arg_ARGS}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${test} PROPERTIES LABELS awaitcheck)
  endforeach()
endfunction()

# awaitcheck_instrument(TARGET)
#
# Has clang compile TARGET for the explorer, whichever compiler the project uses. Only a worker of
# awaitcheck can load the result, because each brings its own hooks.
function(awaitcheck_instrument target)
  get_property(launcher GLOBAL PROPERTY AWAITCHECK_INSTRUMENT)
  set_target_properties(${target} PROPERTIES C_COMPILER_LAUNCHER "${launcher}"
    CXX_COMPILER_LAUNCHER "${launcher}" CXX_SCAN_FOR_MODULES OFF DISABLE_PRECOMPILE_HEADERS ON
    INTERPROCEDURAL_OPTIMIZATION OFF)
  target_link_options(${target} PRIVATE -fno-sanitize=all -pthread LINKER:-z,undefs)
endfunction()

# awaitcheck_add_plugin(NAME SOURCES file... [INCLUDE_DIRECTORIES folder...] [DEFINITIONS macro...]
#                       [LIBRARIES library...] [COMMAND run|explore] [CONFIG file] [SHARDS count]
#                       [ARGS argument...])
#
# Builds the module NAME and registers its check. Only SOURCES are instrumented for the explorer.
function(awaitcheck_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "COMMAND;CONFIG;SHARDS"
    "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;LIBRARIES;ARGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "awaitcheck_add_plugin(${name}) needs SOURCES before the list of files")
  endif()
  add_library(${name} MODULE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_include_directories(${name} PRIVATE ${arg_INCLUDE_DIRECTORIES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
  target_compile_options(${name} PRIVATE -O1 -pthread)
  if(arg_SOURCES MATCHES "\\.(cc|cpp|cxx)(;|$)")
    target_compile_features(${name} PRIVATE cxx_std_20)
  endif()
  awaitcheck_instrument(${name})
  target_link_libraries(${name} PRIVATE awaitcheck::headers ${arg_LIBRARIES})
  awaitcheck_add_test(${name} TARGETS $<TARGET_FILE:${name}> COMMAND "${arg_COMMAND}"
    CONFIG "${arg_CONFIG}" SHARDS "${arg_SHARDS}" ARGS ${arg_ARGS})
endfunction()

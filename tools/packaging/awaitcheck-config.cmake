include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/awaitcheck-targets.cmake")
set_property(GLOBAL PROPERTY AWAITCHECK_INSTRUMENT
  "${CMAKE_CURRENT_LIST_DIR}/../../../libexec/awaitcheck/instrument")
include("${CMAKE_CURRENT_LIST_DIR}/AwaitcheckHelpers.cmake")

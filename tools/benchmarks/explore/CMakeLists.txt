cmake_minimum_required(VERSION 3.22)
project(awaitcheck_explore_benchmark C CXX)

add_subdirectory(../../.. awaitcheck EXCLUDE_FROM_ALL)

add_library(subject MODULE subject.c)
awaitcheck_instrument(subject)

add_executable(ours ours.c)
target_compile_definitions(ours PRIVATE _GNU_SOURCE SUBJECT="$<TARGET_FILE:subject>")
target_link_libraries(ours PRIVATE awc_fibers awc_tsan_passthrough awc_common_exports)
add_dependencies(ours subject)

add_executable(relacy relacy.cpp)
set_target_properties(relacy PROPERTIES CXX_STANDARD 11)
# Relacy switches fibers with longjmp, which a fortified C library refuses.
target_compile_options(relacy PRIVATE -U_FORTIFY_SOURCE)

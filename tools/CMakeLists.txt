add_subdirectory(testing)
add_subdirectory(workers)
add_subdirectory(cli)
add_subdirectory(packaging)
add_subdirectory(benchmarks/explore)
add_subdirectory(benchmarks/dotnet-races)

awc_add_test(includes SOURCES tests/includes_test.c LIBRARIES awc_testing)

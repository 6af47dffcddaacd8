cmake_minimum_required(VERSION 3.22)
project(demo LANGUAGES CXX)

find_package(awaitcheck REQUIRED)
enable_testing()

# List your library's sources here too, so that its races can be explored.
awaitcheck_add_plugin(demo_check SOURCES check.cpp)

# What other projects see, the same through find_package and FetchContent, and the packages.

set_target_properties(awc_headers PROPERTIES EXPORT_NAME headers)
set_target_properties(awc_cli PROPERTIES EXPORT_NAME cli)
add_library(awaitcheck::headers ALIAS awc_headers)
add_executable(awaitcheck::cli ALIAS awc_cli)

awc_ship_files(${AWC_SHARE}/starter starter/CMakeLists.txt starter/plugin.c starter/workflow.yml)
awc_ship_files(${AWC_SHARE}/starter-cpp starter-cpp/CMakeLists.txt starter-cpp/check.cpp
  starter-cpp/task.hpp)
awc_ship_files(${AWC_SHARE} awaitcheck.targets gitlab-ci.yml)

if(AWAITCHECK_TESTS AND AWAITCHECK_INSTALL)
  add_subdirectory(tests)
endif()
if(NOT AWAITCHECK_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(awaitcheck-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS awc_headers awc_cli EXPORT awaitcheck-targets RUNTIME DESTINATION bin)
install(EXPORT awaitcheck-targets NAMESPACE awaitcheck:: DESTINATION lib/cmake/awaitcheck)
install(FILES awaitcheck-config.cmake AwaitcheckHelpers.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/awaitcheck-config-version.cmake DESTINATION lib/cmake/awaitcheck)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(wide_atomics -mcx16)
endif()
configure_file(awaitcheck.pc.in awaitcheck.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/awaitcheck.pc DESTINATION lib/pkgconfig)

# The manual keeps the layout of the checkout, so that its links hold.
set(manual share/doc/awaitcheck)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
foreach(file README.md CHANGELOG.md LICENSE NOTICE)
  install(FILES ${PROJECT_SOURCE_DIR}/${file} DESTINATION ${manual})
endforeach()
foreach(folder docs spec cases/pitfalls)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/ DESTINATION ${manual}/${folder}
    FILES_MATCHING PATTERN *.md PATTERN support EXCLUDE PATTERN tests EXCLUDE)
endforeach()

# bundle.sh puts libraries there. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set_property(TARGET awc_cli PROPERTY INSTALL_RPATH "$ORIGIN/../lib/awaitcheck")
set_property(TARGET awc_cli APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

if(PROJECT_IS_TOP_LEVEL)
  string(REPLACE x86_64 x64 dotnet_architecture ${CMAKE_SYSTEM_PROCESSOR})
  string(REPLACE aarch64 arm64 dotnet_architecture ${dotnet_architecture})
  configure_file(nuget/tool.nuspec.in nuget/tool.nuspec @ONLY)
  configure_file(nuget/gate.nuspec.in nuget/gate.nuspec @ONLY)
  configure_file(nuget/gate.targets.in nuget/awaitcheck.MSBuild.targets @ONLY)
  configure_file(nuget/DotnetToolSettings.xml nuget/DotnetToolSettings.xml COPYONLY)

  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_FILE_NAME awaitcheck-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The awaitcheck project")
  set(CPACK_PACKAGE_DESCRIPTION "It drives .NET, C and C++ code as a compiler would, tries the schedules
of its threads, and reports each root cause once. .NET targets need a
.NET SDK on PATH or in DOTNET_ROOT.")
  set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, gcc | c-compiler, libc6-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang, valgrind")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "dotnet-sdk-10.0, gdb")
  include(CPack)
endif()

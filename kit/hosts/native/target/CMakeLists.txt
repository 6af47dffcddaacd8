pkg_check_modules(AWC_DW REQUIRED IMPORTED_TARGET GLOBAL libdw)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(awc_hosts PRIVATE ${sources})
target_link_libraries(awc_hosts PRIVATE PkgConfig::AWC_DW)

configure_file(instrument ${PROJECT_BINARY_DIR}/${AWC_LIBEXEC}/instrument COPYONLY)
set_property(GLOBAL PROPERTY AWAITCHECK_INSTRUMENT ${PROJECT_BINARY_DIR}/${AWC_LIBEXEC}/instrument)
if(AWAITCHECK_INSTALL)
  install(PROGRAMS instrument DESTINATION ${AWC_LIBEXEC})
endif()

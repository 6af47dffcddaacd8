pkg_check_modules(AWC_DW REQUIRED IMPORTED_TARGET GLOBAL libdw)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(awc_hosts PRIVATE ${sources})
target_link_libraries(awc_hosts PRIVATE PkgConfig::AWC_DW)

pkg_check_modules(AWC_YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(awc_config STATIC ${sources})
awc_source(awc_config)
target_link_libraries(awc_config
  PUBLIC awc_core awc_system PkgConfig::AWC_YAML PkgConfig::AWC_JANSSON)

awc_add_test(config SOURCES tests/config_test.c LIBRARIES awc_config awc_testing)

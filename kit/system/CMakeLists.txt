add_library(awc_system STATIC cache.c paths.c shell.c spelling.c system.c)
awc_source(awc_system)
target_include_directories(awc_system PUBLIC ${PROJECT_SOURCE_DIR}/kit)
target_link_libraries(awc_system PUBLIC PkgConfig::AWC_GLIB Threads::Threads)

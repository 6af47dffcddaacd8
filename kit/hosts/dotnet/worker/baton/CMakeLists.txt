add_library(awc_baton STATIC accesses.c baton.c callers.c obstacles.c points.c pool.c scenario.c
  seats.c sites.c trace.c)
awc_source(awc_baton)
target_link_libraries(awc_baton PUBLIC awc_explore awc_worker)

add_library(awc_controller STATIC accesses.c callers.c carriers.c controller.c lent_threads.c
  obstacles.c points.c pool.c scenario.c sites.c trace.c)
awc_source(awc_controller)
target_link_libraries(awc_controller PUBLIC awc_explore awc_worker)

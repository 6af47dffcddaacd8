# An object library, so that the worker gets the pthread_create of threads.c.
add_library(awc_dotnet_host OBJECT catalog.c obstacles.c ops.c runtime.c threads.c)
awc_source(awc_dotnet_host)
target_link_libraries(awc_dotnet_host PUBLIC awc_worker ${CMAKE_DL_LIBS})

add_subdirectory(controller)

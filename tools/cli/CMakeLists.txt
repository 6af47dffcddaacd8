add_executable(awc_cli
  build_options.c command.c command_adapter.c
  command_baseline.c command_explain.c command_init.c command_run.c debugger.c files.c
  github_actions.c inputs.c main.c outputs.c progress.c selection.c
  command_pitfall.c pitfall/attempt.c pitfall/export.c pitfall/gallery.c pitfall/programs.c
  pitfall/show_json.c pitfall/show_text.c pitfall/subjects.c pitfall/versions.c)
set_target_properties(awc_cli PROPERTIES OUTPUT_NAME awaitcheck)
awc_source(awc_cli)
target_link_libraries(awc_cli PRIVATE awc_report awc_run)
awc_ship(awc_cli bin)

awc_ship_files(share/man/man1 awaitcheck.1)
if(AWAITCHECK_INSTALL)
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME awaitcheck)
endif()

if(AWAITCHECK_TESTS)
  add_subdirectory(tests)
endif()

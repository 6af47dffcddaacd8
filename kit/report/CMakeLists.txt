# The page's style sheet is compiled in, so that a report needs no other file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html.css)
file(READ html.css style_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," style_bytes "${style_bytes}")
file(CONFIGURE OUTPUT html_style.inc CONTENT "${style_bytes}0\n")

add_library(awc_report STATIC
  coverage.c github.c groups.c html.c json.c junit.c lookup.c markup.c msbuild.c phrases.c
  race_steps.c race_story.c sarif.c source.c terminal.c text.c
  text_findings.c text_race.c text_trace.c timeline.c tsv.c)
awc_source(awc_report)
target_include_directories(awc_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(awc_report PUBLIC AWC_VERSION="${PROJECT_VERSION}")
target_link_libraries(awc_report PUBLIC awc_verdict PkgConfig::AWC_GLIB PkgConfig::AWC_JANSSON)

if(AWAITCHECK_TESTS)
  add_subdirectory(tests)
endif()

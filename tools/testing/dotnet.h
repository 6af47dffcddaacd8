/* Compiles and runs C# with the SDK alone, and none of the kit. */
#ifndef AWC_TESTING_DOTNET_H
#define AWC_TESTING_DOTNET_H

#include "cli.h"

/* Compiles a library into the test's folder, and returns its path. `option` may be NULL. */
char *build_library(const char *path, const char *source, const char *option);

/* Compiles a program, with warnings as errors, and runs it. `library` may be NULL. */
cli_result run_csharp(const char *source, const char *library);

/* Builds the project of a folder into `artifacts`, unless that is up to date. Of tests that run
 * side by side, the first builds for all. */
void build_project(const char *folder, const char *artifacts);

#endif

/* Finds files in folders. Every list is sorted, and owns its paths. */
#ifndef AWC_HOSTS_DOTNET_TARGET_FILES_H
#define AWC_HOSTS_DOTNET_TARGET_FILES_H

#include "system/error.h"
#include "system/paths.h"

#include <stdbool.h>

/* Regular expressions for names, in any case. */
#define AWC_ASSEMBLIES "\\.dll$"
#define AWC_PACKAGES "\\.nupkg$"
#define AWC_PROJECTS "\\.(cs|fs|vb)proj$"
#define AWC_SOLUTIONS "\\.sln[xf]?$"
#define AWC_SOURCES "\\.cs$"

GPtrArray *awc_files_in(const char *folder, const char *kind);
/* Also in its subfolders, except for build output and those that are hidden. */
GPtrArray *awc_files_below(const char *folder, const char *kind);

#endif

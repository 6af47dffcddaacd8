/* Where a target's dependencies are: beside it, or in the local NuGet cache. Nothing is fetched.
 * Every list here is of paths that it owns. */
#ifndef AWC_HOSTS_DOTNET_TARGET_NUGET_H
#define AWC_HOSTS_DOTNET_TARGET_NUGET_H

#include "system/error.h"

#include <stdbool.h>

char *awc_nuget_cache(void);

/* How well a target framework, such as "net8.0" or ".NETStandard2.0", suits the runtime of this
 * major version. Higher is better, and 0 cannot run. */
int awc_framework_rank(const char *framework, int runtime);

/* Adds the .dll files of a folder, sorted. */
void awc_add_assemblies_in(const char *folder, GPtrArray *assemblies);

/* Adds the packages' assemblies that the .deps.json beside `assembly` lists, if there is one. */
bool awc_add_deps_json(const char *assembly, GPtrArray *assemblies, GError **error);

/* Adds the assemblies of the packages that a .nuspec depends on, directly or not. */
bool awc_add_nuspec_dependencies(const char *nuspec, int runtime, GPtrArray *assemblies,
                                 GError **error);

#endif

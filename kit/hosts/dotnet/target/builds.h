/* What the name of a .NET target stands for. The resolver asks MSBuild and NuGet. */
#ifndef AWC_HOSTS_DOTNET_TARGET_BUILDS_H
#define AWC_HOSTS_DOTNET_TARGET_BUILDS_H

#include "hosts/host.h"

/* A library as it is for one target framework. With no files, it is .NET's own. */
typedef struct awc_dotnet_build {
    char *name;                           /* as in awc_target */
    char *framework, *library, *obstacle; /* likewise */
    char *folder;                         /* has the assemblies and all that they need; or NULL */
    GPtrArray *assemblies, *sources;      /* absolute paths */
} awc_dotnet_build;

awc_dotnet_build *awc_dotnet_build_new(const char *name);
void awc_dotnet_build_free(awc_dotnet_build *build);

/* The builds that were asked for. Each name is resolved once, and the answer lasts for ever. */
const GPtrArray *awc_dotnet_builds(const char *name, const awc_target_options *options,
                                   GError **error);

#endif

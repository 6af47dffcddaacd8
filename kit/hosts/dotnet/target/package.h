/* A .nupkg file. */
#ifndef AWC_HOSTS_DOTNET_TARGET_PACKAGE_H
#define AWC_HOSTS_DOTNET_TARGET_PACKAGE_H

#include "system/error.h"

#include <stdbool.h>

#define AWC_NUSPEC "package.nuspec"

/* Writes the files of the lib folder that suits the runtime best, and the AWC_NUSPEC, straight
 * into `folder`. No name in the archive can lead out of it. */
bool awc_package_unpack(const char *path, int runtime, const char *folder, GError **error);

#endif

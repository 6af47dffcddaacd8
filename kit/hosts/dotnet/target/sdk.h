/* The .NET SDK of the machine that the kit runs on, and the kit's managed programs. */
#ifndef AWC_HOSTS_DOTNET_TARGET_SDK_H
#define AWC_HOSTS_DOTNET_TARGET_SDK_H

#include "system/cache.h"

typedef struct awc_dotnet_sdk {
    char *root;
    char *folder; /* root/sdk/VERSION */
    int major;
} awc_dotnet_sdk;

/* The newest SDK below DOTNET_ROOT, or else that of the `dotnet` on PATH. It lasts for ever.
 * Fails with AWC_ERROR_MISSING_TOOL. */
const awc_dotnet_sdk *awc_dotnet_sdk_find(GError **error);

/* The path of one of the kit's files in libexec/awaitcheck/dotnet. */
char *awc_dotnet_kit_file(const char *name);

/* Adds the SDK, its runtimes, the driver and `program` to the key. */
void awc_dotnet_add_to_key(awc_cache_key *key, const awc_dotnet_sdk *sdk, const char *program);

/* The additions to the environment that a managed program is run with. */
extern const char *const awc_dotnet_environment[];

/* Runs a kit file, such as "Awaitcheck.Generator.dll". A program that exits with 2 has printed
 * one line about bad input, which becomes an AWC_ERROR_INPUT. */
bool awc_dotnet_exec(const awc_dotnet_sdk *sdk, const char *program, const char *const *arguments,
                     GError **error);

#endif

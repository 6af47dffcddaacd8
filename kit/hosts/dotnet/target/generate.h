/* Has the generator prepare a build for the workers, unless the cache has it already. */
#ifndef AWC_HOSTS_DOTNET_TARGET_GENERATE_H
#define AWC_HOSTS_DOTNET_TARGET_GENERATE_H

#include "hosts/dotnet/target/builds.h"

/* Returns the cache's entry. With a type, that has only adapter.cs, an adapter for it. */
char *awc_dotnet_generate(const awc_dotnet_build *build, const awc_target_options *options,
                          const char *type, GError **error);

#endif

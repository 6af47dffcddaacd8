/* The explorer's copy of a prepared target, with a hook before each step that threads can share. */
#ifndef AWC_HOSTS_DOTNET_TARGET_REWRITE_H
#define AWC_HOSTS_DOTNET_TARGET_REWRITE_H

#include "hosts/dotnet/target/sdk.h"
#include "hosts/host.h"

/* Points a launch of the plain worker, whose first argument is the prepared folder, at the
 * rewritten copy. If the rewriter cannot read the assemblies, the worker is told to use real
 * threads, and why. */
bool awc_dotnet_rewrite(const awc_dotnet_sdk *sdk, awc_launch *launch, GError **error);

#endif

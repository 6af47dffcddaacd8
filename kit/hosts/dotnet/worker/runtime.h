/* The CLR, started through hostfxr. */
#ifndef AWC_HOSTS_DOTNET_WORKER_RUNTIME_H
#define AWC_HOSTS_DOTNET_WORKER_RUNTIME_H

#include <stdbool.h>

/* Starts the newest runtime below `root`, once. Returns NULL, or why it could not. */
const char *awc_dotnet_start(const char *root);
/* The same, but the runtime is below `runtime_root`, which need have no host. */
const char *awc_dotnet_start_from(const char *root, const char *runtime_root);

/* An [UnmanagedCallersOnly] method of one of the kit's own assemblies, or NULL. The assembly is
 * named without ".dll", and the type with its namespace. */
void *awc_dotnet_function(const char *assembly, const char *type, const char *method);

/* True for a thread of the CLR itself that wakes no method unless a counter of the thread pool or
 * of the timers says so. */
bool awc_dotnet_is_runtime_thread(int thread_id);

#endif

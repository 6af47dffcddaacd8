/* The .NET host: shows the types in a folder that the generator prepared as subjects. */
#ifndef AWC_HOSTS_DOTNET_WORKER_HOST_H
#define AWC_HOSTS_DOTNET_WORKER_HOST_H

#include "core/subject.h"

/* The arguments are the prepared folder, the root of the .NET installation, and the folder that
 * the target came from. Only the list of subjects is read; the CLR starts when one is opened. */
awc_catalog awc_dotnet_load(int argc, char **argv, const awc_subject_ops *scenario_ops);

#endif

/* A subject's operations, each a request to the managed driver. */
#ifndef AWC_HOSTS_DOTNET_WORKER_OPS_H
#define AWC_HOSTS_DOTNET_WORKER_OPS_H

#include "core/subject.h"

/* The host_data of every subject. */
typedef struct awc_dotnet_library {
    const char *folder, *dotnet_root, *original_folder;
    const awc_subject *subjects; /* the driver knows a subject by its index here */
} awc_dotnet_library;

extern const awc_subject_ops awc_dotnet_ops;

#endif

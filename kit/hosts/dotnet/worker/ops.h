/* A subject's operations, each a request to the managed driver. */
#ifndef AWC_HOSTS_DOTNET_WORKER_OPS_H
#define AWC_HOSTS_DOTNET_WORKER_OPS_H

#include "core/subject.h"

/* The host_data of every subject. */
typedef struct awc_dotnet_library {
    const char *folder, *dotnet_root, *original_folder;
    const awc_subject *subjects; /* the driver knows a subject by its index here */
    const char **test_methods; /* by the same index: where a scenario is, in words for the runner */
} awc_dotnet_library;

extern const awc_subject_ops awc_dotnet_ops;

/* The `find_obstacle` of those operations. */
void awc_dotnet_find_obstacle(awc_test *t);
/* If the library has thrown in this run for want of a static that only its application sets, a
 * clause that says where, and which hook it needs. Otherwise NULL. */
const char *awc_dotnet_find_unset_state(void);

#endif

/* The places in rewritten code that call a hook, as the rewriter listed them. */
#ifndef AWC_HOSTS_DOTNET_WORKER_CONTROLLER_SITES_H
#define AWC_HOSTS_DOTNET_WORKER_CONTROLLER_SITES_H

#include "core/observation.h"

/* What the rewriter calls the generated async method. */
#define AWC_KITS_METHOD "async method"

typedef struct awc_site {
    char format;      /* of the value: 'b'oolean, 'i'nteger, 'r'eference or '-'; or its mark */
    char action[160]; /* such as "reads Box.done" */
    char method[160];
    awc_location location;
} awc_site;

/* The folders of the subject's table and of the framework's. Neither is read until a site is asked
 * for. */
void awc_sites_open(const char *subject, const char *framework);
/* `site` counts from 1. One that is not listed is "runs" in "rewritten code". */
awc_site awc_site_at(uintptr_t site);
/* These two are quick, and true only of sites in a scenario. What the compiler adds to an async
 * method is plumbing. */
bool awc_is_plumbing(uintptr_t site);
bool awc_is_of_test_framework(uintptr_t site);

#endif

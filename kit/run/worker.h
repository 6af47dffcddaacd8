/* A worker process, seen from its parent. One thread uses it at a time. */
#ifndef AWC_RUN_WORKER_H
#define AWC_RUN_WORKER_H

#include "core/channel.h"
#include "hosts/host.h"

typedef struct awc_worker awc_worker;

/* The process starts with the first request, and again after one that ends it. */
awc_worker *awc_worker_new(const awc_launch *launch);
void awc_worker_free(awc_worker *worker);
/* From now on, the observation of a case that holds has its events too. */
void awc_worker_keep_traces(awc_worker *worker);

/* What these return is valid, and safe to read, until the next request. A worker that cannot be
 * started, crashes or passes a limit gives a description's error, or a failure in the observation.
 */
const awc_description *awc_worker_describe(awc_worker *worker, uint32_t subject);
awc_observation *awc_worker_run(awc_worker *worker, const awc_request *request,
                                const awc_briefing *briefing, const atomic_bool *is_cancelled);
/* True if the next request is the first case that its process runs. */
bool awc_worker_is_fresh(const awc_worker *worker);
/* Ends the process, so that the next request gets a new one. */
void awc_worker_retire(awc_worker *worker);
/* What the worker wrote to stderr during the last request. */
const char *awc_worker_output(awc_worker *worker);

/* Each makes what a worker wrote safe to read, and its text UTF-8. */
void awc_description_make_safe(awc_description *description);
void awc_observation_make_safe(awc_observation *observation);

#endif

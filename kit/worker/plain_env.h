/* Real threads, with hangs found by quiescence. */
#ifndef AWC_WORKER_PLAIN_ENV_H
#define AWC_WORKER_PLAIN_ENV_H

#include "core/env.h"

/* Queued work runs, on a thread of its own, while some thread of the case waits. */
extern const awc_env awc_plain_env;

/* Makes the calling thread the one that runs the cases. */
void awc_plain_env_adopt_thread(void);

#endif

#ifndef AWC_HOSTS_NATIVE_WORKER_COROUTINES_SUBJECT_H
#define AWC_HOSTS_NATIVE_WORKER_COROUTINES_SUBJECT_H

#include "hosts/native/worker/host.h"

/* Makes the subject of a table that <awaitcheck/coroutine.hpp> has written. */
void awc_describe_coroutine(awc_subject *subject, awc_loaded_type *loaded);

#endif

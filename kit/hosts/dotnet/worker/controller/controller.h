/* The explorer's back end for .NET. Every thread of a case is a thread of the runtime, and the
 * controller lets one of them run at a time. */
#ifndef AWC_HOSTS_DOTNET_WORKER_CONTROLLER_CONTROLLER_H
#define AWC_HOSTS_DOTNET_WORKER_CONTROLLER_CONTROLLER_H

#include "core/case.h"
#include "hosts/dotnet/worker/controller/hooks.h"

/* Call once, on the thread that opens the subject and runs the cases, before it does either. The
 * folders are those of the rewritten assemblies and of the private runtime. */
void awc_controller_attach(const awc_hooks *hooks, const char *subject, const char *runtime);

/* An awc_runner. A subject that cannot be controlled is run on real threads, in a new process. */
void awc_controller_run(awc_test *t, const char *schedule);
/* An awc_runner for a sequential case. One that cannot be controlled is left as not checked. */
void awc_controller_run_in_order(awc_test *t, const char *schedule);
/* The operations of a subject that is a test. It can be run under the scheduler only. */
extern const awc_subject_ops awc_controller_scenario_ops;

/* Runs the case on real threads, or leaves a scenario as not checked. It needs no hooks. `reason`
 * is a clause for the evidence. */
void awc_controller_sample(awc_test *t, const char *reason);
/* For the watchdog's thread. */
void awc_controller_watch(void);

#endif

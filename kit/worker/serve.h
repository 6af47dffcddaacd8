/* The worker's side of the channel, shared by every worker program. */
#ifndef AWC_WORKER_SERVE_H
#define AWC_WORKER_SERVE_H

#include "core/channel.h"
#include "core/test.h"

/* Runs one variant under some checker and leaves the result in t->observation. `t` is ready for
 * awc_test_run under the plain env. `schedule` is empty unless one is replayed. The parent merges
 * the evidence of the variants. */
typedef void awc_runner(awc_test *t, const char *schedule);

typedef struct awc_worker_program {
    /* Loads what the arguments name; argv[0] is the first of them. It runs on the thread that runs
     * the cases. */
    awc_catalog (*load)(int argc, char **argv);
    /* The `awc_cases` section. */
    const awc_case *const *first_case, *const *end_of_cases;
    /* For each rule's checker. NULL runs the case once, plain. */
    awc_runner *runners[AWC_CHECKER_COUNT];
    void (*watch)(void); /* optional: called on the watchdog's thread, every 20 ms */
} awc_worker_program;

/* Serves requests until the parent hangs up. With `--run SUBJECT RULE FORM VARIANT SCHEDULE`
 * first it runs that one request with no parent, for a debugger. Returns the exit status. */
int awc_serve(const awc_worker_program *program, int argc, char **argv);

/* For a runner whose process is past saving: starts the worker again in place, and has it serve
 * the current request from the beginning. */
_Noreturn void awc_restart_worker(const char *reason);
/* The reason that was given, or NULL in a worker that has not been restarted. */
const char *awc_restart_reason(void);

/* Initialises `first_case` and `end_of_cases` in a worker's main. */
extern const awc_case *const awc_first_case[] __asm__("__start_awc_cases");
extern const awc_case *const awc_end_of_cases[] __asm__("__stop_awc_cases");
#define AWC_LINKED_CASES .first_case = awc_first_case, .end_of_cases = awc_end_of_cases

#endif

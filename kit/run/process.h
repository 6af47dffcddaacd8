/* The process behind a worker: its channel, its output and its limits. */
#ifndef AWC_RUN_PROCESS_H
#define AWC_RUN_PROCESS_H

#include "core/channel.h"
#include "hosts/host.h"

typedef struct awc_process {
    GPid id; /* 0 when none is running */
    int socket, output_pipe;
    unsigned patience;
    bool has_loaded;
    bool timed_out; /* it was ended for passing a limit */
    awc_page *page; /* stays readable after the process has ended */
    GString *output;
} awc_process;

/* The worker's command, with `first_arguments`, which may be NULL, before its own. */
char **awc_launch_command(const awc_launch *launch, const char *const *first_arguments);

bool awc_process_start(awc_process *process, const awc_launch *launch, GError **error);
/* Has the worker serve the request in the page. Returns NULL, or what became of it instead, such
 * as "crashed with SIGSEGV"; it has then been ended. With `allows_set_up` a pause may be as long as
 * a library's one-time set-up. `is_cancelled` may be NULL. */
char *awc_process_exchange(awc_process *process, bool allows_set_up,
                           const atomic_bool *is_cancelled);
/* `politely` gives the subject a moment to shut down. */
void awc_process_stop(awc_process *process, bool politely);
void awc_process_clear(awc_process *process);

#endif

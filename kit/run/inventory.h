/* A target of the run, its subjects, and the workers that each checker needs for them. */
#ifndef AWC_RUN_INVENTORY_H
#define AWC_RUN_INVENTORY_H

#include "run/worker.h"
#include "verdict/facts.h"

typedef struct awc_open_target {
    awc_target *target; /* NULL if facts->error says why not */
    awc_target_facts *facts;
    struct {
        GMutex lock;
        awc_launch *launch;
        GError *error;
    } checkers[AWC_CHECKER_COUNT];
    awc_worker
        *_Atomic spare_worker; /* for the rules: it has listed the subjects, and run no case */
} awc_open_target;

/* Builds each target that the name stands for, asks a worker for its subjects, and adds it to
 * `opened`. A name that cannot be opened adds one that has only its error. */
void awc_inventory_open(const char *name, const awc_target_options *options, GPtrArray *opened);
void awc_inventory_close(awc_open_target *open);

/* Makes the places in a subject's facts those of files on this machine. */
void awc_inventory_find_sources(const awc_open_target *open, awc_subject_facts *subject);

/* Builds what the checker needs, the first time. May be called on any thread. */
const awc_launch *awc_inventory_launch(awc_open_target *open, awc_checker checker, GError **error);
/* A worker that has run no case, for the caller to free. */
awc_worker *awc_inventory_worker(awc_open_target *open, awc_checker checker, GError **error);

#endif

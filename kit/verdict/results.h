/* The one result model behind every report. All text in it is valid UTF-8, and any of it may come
 * from a subject. */
#ifndef AWC_VERDICT_RESULTS_H
#define AWC_VERDICT_RESULTS_H

#include "core/observation.h"
#include "core/rule.h"

#include <glib.h>

typedef enum awc_verdict {
    AWC_VERDICT_PASS,
    AWC_VERDICT_FAIL,
    AWC_VERDICT_DEVIATES,
    AWC_VERDICT_WAIVED,
    AWC_VERDICT_BLOCKED,
    AWC_VERDICT_SKIP,
    AWC_VERDICT_TRAIT, /* a fact; see `value` */
    AWC_VERDICT_COUNT,
} awc_verdict;

extern const char *const awc_verdict_names[AWC_VERDICT_COUNT];

/* One root cause. */
typedef struct awc_finding {
    const awc_rule *rule;
    awc_verdict verdict; /* fail, deviates or waived */
    unsigned forms;      /* a bit for each awc_form that shows it */
    unsigned forms_run;  /* and for each that was tried */
    char *summary;
    char *reason;  /* the waiver's reason, or why a should rule or a trait fails; or NULL */
    char *listing; /* source code or a checker's report, or NULL */
    char *replay;  /* the token */
    awc_location location;
    GArray *trace; /* awc_event */
    unsigned blocked_count;
} awc_finding;

typedef struct awc_result {
    const awc_rule *rule;
    awc_verdict verdict;
    char *value;                /* a trait's, or NULL */
    char *detail;               /* why it was skipped, or a trait in words; or NULL */
    const awc_finding *finding; /* its own, or the one that blocks it; or NULL */
    awc_evidence evidence;
} awc_result;

typedef enum awc_subject_verdict {
    AWC_SUBJECT_PASS,
    AWC_SUBJECT_FAIL,
    AWC_SUBJECT_INCOMPLETE,
} awc_subject_verdict;

extern const char *const awc_subject_verdict_names[];

typedef struct awc_subject_result {
    char *name;
    char *target;
    bool managed;
    awc_location location;
    awc_subject_verdict verdict;
    GPtrArray *gaps;     /* char *: what could not be checked, and how to mend that */
    GPtrArray *findings; /* awc_finding * */
    GArray *results;     /* awc_result, in the spec's order */
} awc_subject_result;

/* A type that was found and not checked, with no effect on the exit status. */
typedef struct awc_unchecked {
    char *name;
    char *reason;
    bool excluded; /* by the user; otherwise it needs an adapter */
} awc_unchecked;

typedef struct awc_results {
    GPtrArray *subjects;  /* awc_subject_result * */
    GPtrArray *unchecked; /* awc_unchecked * */
    GPtrArray *gaps;      /* char *: such as a target with no subject; they make the status 3 */
    GPtrArray *warnings;  /* char *: such as a stale waiver */
    bool bad_input;       /* a gap is a target that could not be loaded */
    char *replay_suffix;  /* shell words that a replay command needs after its token, or "" */
} awc_results;

awc_results *awc_results_new(void);
/* Adds a subject with no findings and no results. */
awc_subject_result *awc_results_add_subject(awc_results *results, const char *name,
                                            const char *target);
awc_finding *awc_subject_add_finding(awc_subject_result *subject, const awc_rule *rule);
void awc_results_free(awc_results *results);
int awc_results_exit_status(const awc_results *results);

#endif

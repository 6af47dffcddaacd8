/* The one result model behind every report. All text in it is valid UTF-8, and any of it may come
 * from a subject. */
#ifndef AWC_VERDICT_RESULTS_H
#define AWC_VERDICT_RESULTS_H

#include "config/gap_kinds.h"
#include "config/reach.h"
#include "core/host_profile.h"
#include "core/observation.h"
#include "core/rule.h"

#include <glib.h>

typedef enum awc_verdict {
    AWC_VERDICT_UNJUDGED, /* never in a report: what is left so becomes a skip and a gap */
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
    const char *fix; /* these three suit the subject's language, and what happened */
    const char *const *pitfalls;
    const char *lifted_by;
    awc_verdict verdict; /* fail, deviates or waived */
    unsigned forms;      /* a bit for each awc_form that shows it */
    unsigned forms_run;  /* and for each that was tried */
    char *summary;
    char *reason;  /* the waiver's reason, or why a should rule or a trait fails; or NULL */
    char *listing; /* source code or a checker's report, or NULL */
    char *replay;  /* the token */
    const awc_rule *shown_by; /* the rule whose case the token replays */
    awc_location location;    /* the line at fault; its file is empty if that is unknown */
    bool is_at_member;        /* `location` is only where the member at fault starts */
    GArray *trace;            /* awc_event */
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

/* Something that was not checked. */
typedef struct awc_gap {
    char *subject; /* NULL for a gap of the run, which nothing can accept */
    awc_gap_kind kind;
    GPtrArray *names; /* constants: rule ids, or AWC_WHOLE_SUBJECT */
    char *text;       /* whole sentences: what was not checked, and how to mend that */
    bool accepted;
    const char *command; /* the end of `text`, if that is one to type; or NULL */
    const char *rules;   /* or the end that lists `names` */
} awc_gap;

typedef enum awc_subject_verdict {
    AWC_SUBJECT_INCOMPLETE,
    AWC_SUBJECT_PASS,
    AWC_SUBJECT_FAIL,
} awc_subject_verdict;

extern const char *const awc_subject_verdict_names[];

typedef struct awc_subject_result {
    char *name;
    char *target;
    char *operands;        /* see awc_target_facts */
    GPtrArray *frameworks; /* char *: those that gave this result; none if the target has none */
    const awc_host_profile *host;
    awc_role role;
    char *fire_and_forget_reason; /* or NULL */
    bool is_driven, has_baseline;
    awc_location location;
    awc_subject_verdict verdict;
    GPtrArray *gaps;     /* awc_gap * */
    GPtrArray *findings; /* awc_finding * */
    GArray *results;     /* awc_result, in the spec's order */
    /* For a baseline: the failures in each rule's case, also where it ran only as a prerequisite.
     */
    bool was_run[AWC_RULE_COUNT];
    awc_reach reach[AWC_RULE_COUNT];
} awc_subject_result;

/* A type that was found and not checked. */
typedef struct awc_unchecked {
    char *name;
    char *reason;
    bool excluded; /* by the user; otherwise it has a gap */
} awc_unchecked;

typedef struct awc_results {
    GPtrArray *subjects;  /* awc_subject_result * */
    GPtrArray *unchecked; /* awc_unchecked * */
    GPtrArray *gaps;      /* awc_gap *: those that belong to none of `subjects` */
    GPtrArray *warnings;  /* char *: such as a stale waiver */
    awc_subject_kind kind;
    int exit_status;
    char *replay_suffix; /* shell words that a replay command needs after its token, or "" */
} awc_results;

awc_results *awc_results_new(void);
/* Adds a subject with no findings and no results. */
awc_subject_result *awc_results_add_subject(awc_results *results, const char *name,
                                            const char *target, const awc_host_profile *host);
awc_finding *awc_subject_add_finding(awc_subject_result *subject, const awc_rule *rule);
void awc_results_free(awc_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(awc_results, awc_results_free)

/* Adds a gap with no names to one of the lists above. Takes `text`. */
awc_gap *awc_gaps_add(GPtrArray *gaps, const char *subject, awc_gap_kind kind, char *text);
/* Every gap of the run and of its subjects that is accepted, or every one that is not. */
GPtrArray *awc_results_gaps(const awc_results *results, bool accepted);

#endif

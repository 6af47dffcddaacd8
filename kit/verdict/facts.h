/* All that a run found, before anything is judged. Its text is valid UTF-8. */
#ifndef AWC_VERDICT_FACTS_H
#define AWC_VERDICT_FACTS_H

#include "core/channel.h"
#include "core/host_profile.h"

#include <glib.h>

/* The observation of one variant of one case, as it is kept. */
typedef struct awc_fact {
    int rule; /* whose case it is */
    awc_form form;
    uint32_t variant;
    uint32_t place; /* in an awc_reach: the variant, or for a sweep the number of the attempt */
    awc_conclusion conclusion;
    awc_phase phase;
    awc_breach breach;
    awc_symptom symptom;
    unsigned paths;
    bool timed_out;
    bool holds_alone; /* the failure goes away in a new worker */
    /* Each may be NULL. */
    char *summary, *value, *schedule, *listing;
    awc_location *location;
    GArray *trace; /* awc_event */
} awc_fact;

typedef enum awc_treatment {
    AWC_NOT_ASKED_FOR,
    AWC_EXCLUDED,
    AWC_LISTED, /* found, and not to be driven */
    AWC_CHECKED,
} awc_treatment;

typedef struct awc_subject_facts {
    const char *target;
    const char *operands, *framework; /* its target's */
    const awc_host_profile *host;
    uint32_t index; /* in its target */
    awc_description about;
    awc_treatment treatment;
    GArray *facts; /* awc_fact, in the order in which they were run */
    awc_evidence evidence[AWC_RULE_COUNT];
} awc_subject_facts;

typedef struct awc_target_facts {
    char *name;
    char *origin; /* what the user typed, which may stand for other targets too */
    /* Each may be NULL. */
    char *operands; /* the shell words that make a command open it, if its name is not enough */
    char *framework;
    char *library, *obstacle; /* "Acme (net11.0)", and why that cannot run here */
    GError *error;            /* why it could not be loaded, or NULL */
    GPtrArray *subjects;      /* awc_subject_facts * */
} awc_target_facts;

awc_target_facts *awc_target_facts_new(const char *name);
void awc_target_facts_free(awc_target_facts *target);
awc_subject_facts *awc_target_facts_add(awc_target_facts *target, const awc_host_profile *host,
                                        const awc_description *about);

/* Copies what it needs. */
awc_fact awc_fact_new(const awc_request *request, const awc_observation *observation);
void awc_fact_clear(awc_fact *fact);

#define AWC_EACH_FACT(fact, subject)                                                               \
    for (const awc_fact *fact = (const awc_fact *)(subject)->facts->data;                          \
         fact && fact < (const awc_fact *)(subject)->facts->data + (subject)->facts->len; fact++)

/* A failed misuse is none where the spec gives it another meaning. Nor is a failed set-up. */
bool awc_fact_is_failure(const awc_fact *fact);
/* The trait's value that the fact gives, or NULL. */
const char *awc_fact_value(const awc_fact *fact);
bool awc_trait_has_value(const awc_subject_facts *subject, int trait, const char *value);
/* The claim that lifts the rule in the subject's language, or NULL. */
const char *awc_lifting_claim(const awc_subject_facts *subject, int rule);
/* Why the subject cannot be driven, if this fact says so; or NULL. */
const char *awc_fact_obstacle(const awc_fact *fact);
/* The first case of a must rule that took all these paths to a right outcome, or NULL. */
const awc_fact *awc_find_working_case(const awc_subject_facts *subject, awc_form form,
                                      unsigned paths);

#endif

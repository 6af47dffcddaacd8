/* The rules of spec/, from which the build generates the table and AWC_RULE_<id> for each. */
#ifndef AWC_CORE_RULE_H
#define AWC_CORE_RULE_H

#include "core/breach.h"
#include "core/role.h"
#include "rule_ids.h"

#include <stdbool.h>

typedef enum awc_level {
    AWC_MUST,
    AWC_SHOULD,
    AWC_TRAIT,
} awc_level;

typedef enum awc_checker {
    AWC_CHECKER_RULES,
    AWC_CHECKER_EXPLORE,
    AWC_CHECKER_TSAN,
    AWC_CHECKER_VALGRIND,
    AWC_CHECKER_COUNT,
} awc_checker;

/* Lists of rules end at -1, and lists of strings at NULL. */
typedef struct awc_rule {
    const char *id;
    const char *group;
    awc_level level;
    awc_checker checker;
    unsigned kinds; /* a bit for each awc_subject_kind that it is for */
    const char *statement;
    const char *symptom;
    const char *fix;
    const char *source;
    const int *prerequisites;
    const char *const *required_values; /* that its first prerequisites, all traits, must have */
    const char *situation_value;        /* if not NULL, it passes only if the next trait has it */
    int situation_trait;
    unsigned breaches;  /* a bit for each awc_breach that is filed under it, wherever it is met */
    bool owns_breaches; /* in its own case, those of the rules that it needs are filed under it */
    const char *breakdown; /* a failed misuse gives this value of a trait, or else is skipped so */
    const int *diagnoses;  /* rules whose struct-only disconnection this rule explains */
    const char *const *values;      /* of a trait */
    const char *claim;              /* the claim that makes the rule binding, or NULL */
    const char *claimed_value;      /* of a trait: the value that the claim promises */
    const char *lifted_by;          /* the claim that lifts the rule, or NULL */
    const char *const *narrowed_by; /* the claims under which its case tries less */
    const char *const *member;      /* where the defect usually is; the trace picks among several */
    const char *const *pitfalls;    /* the names of those in the gallery that break the rule */
} awc_rule;

extern const awc_rule awc_rules[AWC_RULE_COUNT];

/* How a rule differs for a C++ coroutine type, from spec/cpp.md. Each member may be NULL. */
typedef struct awc_cpp_rule {
    const char *skip_reason, *lifted_by, *fix;
    const char *const *pitfalls;
} awc_cpp_rule;

extern const awc_cpp_rule awc_cpp_rules[AWC_RULE_COUNT];
extern const char *const awc_level_names[];
extern const char *const awc_checker_names[AWC_CHECKER_COUNT];

/* The rule's index, or -1. */
int awc_rule_find(const char *id);
/* Whether `other` is among the prerequisites of `rule`, or among theirs. */
bool awc_rule_needs(int rule, int other);
/* Every rule, in the order to run them: by checker and level, and each after its prerequisites. */
const int *awc_rule_order(void);
/* In that order, where the rules of two checkers may alternate. */
int awc_last_place_of(awc_checker checker);

#endif

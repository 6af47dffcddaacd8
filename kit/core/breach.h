/* What went wrong in a case. Which rule that breaks is for the spec to say. */
#ifndef AWC_CORE_BREACH_H
#define AWC_CORE_BREACH_H

/* spec/README.md describes those that a rule can name, in lower case and with hyphens. */
typedef enum awc_breach {
    AWC_BREACH_EXPECTATION, /* of the case itself, or of its checker */
    AWC_BREACH_GENERAL,     /* a hang, a crash or a wrong outcome, which any case can meet */
    AWC_BREACH_DISCONNECTED_TASK,
    AWC_BREACH_RESTARTED_BODY,
    AWC_BREACH_STALE_MACHINE,
    AWC_BREACH_DEAD_FRAME,
    AWC_BREACH_WRONG_REGISTRATION,
    AWC_BREACH_EARLY_RESUME,
    AWC_BREACH_MISFIRED_CONTINUATION,
    AWC_BREACH_MISCOUNTED_REFERENCE,
    AWC_BREACH_EARLY_COMPLETION,
    AWC_BREACH_DESTROYED_FRAME,
    AWC_BREACH_DEAD_RESULT,
    AWC_BREACH_FREED_MEMORY,
    AWC_BREACH_UNAWAITABLE,    /* for its callers; the kit can still drive it */
    AWC_BREACH_LEFTOVER_STATE, /* any other that goes away in a new worker */
    AWC_BREACH_COUNT,
} awc_breach;

/* What a user would see of it. */
typedef enum awc_symptom {
    AWC_SYMPTOM_WRONG, /* an outcome, a value or an order */
    AWC_SYMPTOM_HANG,
    AWC_SYMPTOM_ERROR, /* an exception where none belongs */
    AWC_SYMPTOM_CRASH,
    AWC_SYMPTOM_COUNT,
} awc_symptom;

/* What the case was doing. */
typedef enum awc_phase {
    AWC_PHASE_SET_UP, /* the plugin's or the adapter's */
    AWC_PHASE_ACTION,
    AWC_PHASE_MISUSE,   /* provoking the subject, so that errors are expected and damage possible */
    AWC_PHASE_CLEAN_UP, /* finishing what is left, when the rule itself has been checked */
} awc_phase;

#endif

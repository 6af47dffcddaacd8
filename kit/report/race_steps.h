/* The steps of a race that matter, each with its source text, for the text and HTML reports. */
#ifndef AWC_REPORT_RACE_STEPS_H
#define AWC_REPORT_RACE_STEPS_H

#include "verdict/results.h"

enum {
    AWC_RACE_LINES = 19 /* at most; one more says how many steps are left out */
};

typedef struct awc_race_step {
    const awc_event *event;
    unsigned thread;
    char *line;   /* "job.c:12", or "" */
    char *source; /* the text of that line; NULL if it is unknown, or the step above has it */
    char *text;
} awc_race_step;

/* How many lines a step takes on the page. */
typedef unsigned awc_step_height_fn(const awc_race_step *step);

/* awc_race_step values, in the order of the finding's trace, which has to outlive them. */
GArray *awc_race_steps(const awc_finding *finding, awc_step_height_fn *height);

#endif

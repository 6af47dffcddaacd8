/* A race in two or three sentences, made from its schedule. */
#ifndef AWC_REPORT_RACE_STORY_H
#define AWC_REPORT_RACE_STORY_H

#include "verdict/results.h"

/* NULL if the finding is no race, or its schedule adds nothing to its summary. */
char *awc_race_story(const awc_finding *finding);

#endif

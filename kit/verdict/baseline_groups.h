/* Keeps a baseline short, by saying once what several subjects have in common. */
#ifndef AWC_VERDICT_BASELINE_GROUPS_H
#define AWC_VERDICT_BASELINE_GROUPS_H

#include "config/config.h"

#include <jansson.h>

/* The object under that name, which is made if it is not there. */
json_t *awc_child_of(json_t *parent, const char *name);

/* `subjects` maps each name to the sections that are to be added. The result has entries for
 * several names first. A subject that already has an entry keeps all its settings there, since a
 * later change to one has to come after what it replaces. */
json_t *awc_group_settings(json_t *subjects, const awc_config *config);

#endif

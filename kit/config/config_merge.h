/* Adds settings to YAML text, keeping its comments and layout. */
#ifndef AWC_CONFIG_CONFIG_MERGE_H
#define AWC_CONFIG_CONFIG_MERGE_H

#include "system/error.h"

#include <jansson.h>

/* `wanted` is nested objects whose leaves are YAML scalars, ready to write. `text` has been
 * accepted by awc_config_parse. */
GString *awc_yaml_merge(const char *path, const GString *text, json_t *wanted, GError **error);

#endif

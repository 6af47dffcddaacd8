/* The YAML of a configuration file, read within the limits. */
#ifndef AWC_CONFIG_CONFIG_YAML_H
#define AWC_CONFIG_CONFIG_YAML_H

#include "system/error.h"

#include <stdbool.h>
#include <yaml.h>

enum {
    AWC_CONFIG_MAX_BYTES = 4 << 20,
    AWC_CONFIG_MAX_DEPTH = 16,
    AWC_CONFIG_MAX_ALIASES = 1000,
};

GString *awc_yaml_read(const char *path, GError **error);
/* `path` is for messages. The caller deletes the document if this succeeds. */
bool awc_yaml_parse(const char *path, const GString *text, yaml_document_t *document,
                    GError **error);

/* NULL unless the node is a scalar. */
const char *awc_yaml_text(const yaml_node_t *node);
/* True for no node, and for a key with nothing after it. */
bool awc_yaml_is_empty(const yaml_node_t *node);
/* `text` as a double-quoted scalar. */
char *awc_yaml_quote(const char *text);

#endif

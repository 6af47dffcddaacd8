/* Checks a configuration file against the spec, and turns it into entries. */
#include "config/config.h"

#include "config/config_names.h"
#include "config/config_yaml.h"
#include "core/role.h"
#include "core/rule.h"
#include "system/spelling.h"

enum {
    CLAIMS,
    WAIVE,
    TRAITS,
    ADAPTER,
    EXCLUDE,
    BASELINE,
    REACH,
    GAPS,
    ROLE,
    MEMBERS,
};
static const char *const settings[] = {"claims",  "waive",    "traits", "adapter",
                                       "exclude", "baseline", "reach",  "gaps",
                                       "role",    "members",  NULL};

typedef struct reader {
    yaml_document_t document;
    awc_config *config;
    awc_config_entry *entry; /* the one being read */
    GError **error;
} reader;

typedef bool pair_reader(reader *in, const yaml_node_t *key, const yaml_node_t *value);

G_GNUC_PRINTF(3, 4)
static bool refuse(reader *in, const yaml_node_t *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Text copied from a web page has them, and nobody can see them. */
    bool odd_space = awc_yaml_text(node) && strstr(awc_yaml_text(node), "\u00a0");
    g_set_error(in->error, AWC_ERROR, AWC_ERROR_INPUT, "%s:%zu: %s%s", in->config->path,
                node->start_mark.line + 1, cause,
                odd_space ? " (there is a no-break space here; type a plain one)" : "");
    return false;
}

/* The node's index in `names`, or -1 with an error that says what would do. */
static int choose(reader *in, const yaml_node_t *node, const char *kind, const char *const *names)
{
    const char *text = awc_yaml_text(node);
    if (!text) {
        refuse(in, node, "expected the name of a %s", kind);
        return -1;
    }
    int index = awc_config_find_name(names, text);
    if (index >= 0)
        return index;

    g_autofree char *typed = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 80));
    g_autofree char *shown = awc_yaml_quote(typed);
    g_autofree char *hint = awc_suggest(typed, names);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    if (*hint)
        refuse(in, node, "unknown %s %s.%s", kind, shown, hint);
    else if (strlen(all) < 400)
        refuse(in, node, "unknown %s %s. Expected one of: %s", kind, shown, all);
    else
        refuse(in, node, "unknown %s %s. `awaitcheck rules` lists them", kind, shown);
    return -1;
}

static bool read_mapping(reader *in, const yaml_node_t *node, const char *shape, pair_reader *read)
{
    if (awc_yaml_is_empty(node))
        return true;
    if (node->type != YAML_MAPPING_NODE)
        return refuse(in, node, "expected %s", shape);

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&in->document, pair->key);
        const char *name = awc_yaml_text(key);
        if (!name || !*name)
            return refuse(in, key, "expected %s", shape);
        if (!g_hash_table_add(seen, (char *)name))
            return refuse(in, key, "\"%s\" is given twice; merge the two", name);
        if (!read(in, key, yaml_document_get_node(&in->document, pair->value)))
            return false;
    }
    return true;
}

/* NULL unless the node is text with something in it. */
static char *copy_text(const yaml_node_t *node)
{
    if (!awc_yaml_text(node) || awc_yaml_is_empty(node))
        return NULL;
    g_autofree char *text = g_strstrip(g_strdup(awc_yaml_text(node)));
    return *text ? g_steal_pointer(&text) : NULL;
}

static bool read_claim(reader *in, const yaml_node_t *node)
{
    const char *const *claims = awc_config_claim_names();
    int index = choose(in, node, "claim", claims);
    if (index >= 0 && !g_ptr_array_find(in->entry->claims, claims[index], NULL))
        g_ptr_array_add(in->entry->claims, (char *)claims[index]);
    return index >= 0;
}

static bool read_claims(reader *in, const yaml_node_t *node)
{
    if (node->type != YAML_SEQUENCE_NODE)
        return awc_yaml_is_empty(node) || read_claim(in, node);
    for (yaml_node_item_t *item = node->data.sequence.items.start;
         item < node->data.sequence.items.top; item++) {
        if (!read_claim(in, yaml_document_get_node(&in->document, *item)))
            return false;
    }
    return true;
}

static bool read_waiver(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    int rule = choose(in, key, "rule", awc_config_rule_names());
    if (rule < 0)
        return false;
    const char *id = awc_rules[rule].id;
    char *reason = copy_text(value);
    if (!reason)
        return refuse(in, key, "the waiver needs a reason, as in `%s: \"why\"`", id);
    g_hash_table_insert(in->entry->waivers, (char *)id, reason);
    return true;
}

/* A trait that differs between the state machines is recorded as several values in a phrase. */
static bool is_mixed_value(const awc_rule *rule, const char *text)
{
    int found = 0;
    for (const char *const *value = rule->values; text && *value; value++)
        found += strstr(text, *value) != NULL;
    return found > 1 && strchr(text, ' ');
}

static bool read_trait(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    const char *const *traits = awc_config_trait_names();
    int trait = choose(in, key, "trait", traits);
    if (trait < 0)
        return false;
    const awc_rule *rule = &awc_rules[awc_rule_find(traits[trait])];
    const char *recorded = awc_yaml_text(value);
    if (!is_mixed_value(rule, recorded)) {
        int index = choose(in, value, "value", rule->values);
        if (index < 0)
            return false;
        recorded = rule->values[index];
    }
    g_hash_table_insert(in->entry->traits, (char *)rule->id, g_strdup(recorded));
    return true;
}

static bool read_reach(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    int rule = choose(in, key, "rule", awc_config_rule_names());
    if (rule < 0)
        return false;
    g_autofree char *text = copy_text(value);
    if (!text || !awc_reach_parse(text, &(awc_reach){0}))
        return refuse(in, key,
                      "expected a reach such as \"hang: struct 0-2, class 1\"; remove the "
                      "line and run `awaitcheck baseline` to record it again");
    g_hash_table_insert(in->entry->reach, (char *)awc_rules[rule].id, g_steal_pointer(&text));
    return true;
}

static bool read_gap(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    const char *name = AWC_WHOLE_SUBJECT;
    if (g_ascii_strcasecmp(awc_yaml_text(key), name) != 0) {
        int rule = choose(in, key, "rule", awc_config_rule_names());
        if (rule < 0)
            return false;
        name = awc_rules[rule].id;
    }
    g_autofree char *text = copy_text(value);
    if (!text || !awc_gap_kinds_parse(text, &(unsigned){0}))
        return refuse(in, key,
                      "expected the kind of gap, as in `%s: blocked`. The kinds are "
                      "blocked, sampled, unchecked, undriven and missing",
                      name);
    g_hash_table_insert(in->entry->gaps, (char *)name, g_steal_pointer(&text));
    return true;
}

static bool read_baseline(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    g_free(in->entry->baseline);
    in->entry->baseline = copy_text(value);
    return in->entry->baseline ||
           refuse(in, key, "expected the name of a target, as in `baseline: \"Acme.dll\"`");
}

static bool read_adapter(reader *in, const yaml_node_t *node)
{
    g_autofree char *name = copy_text(node);
    if (!name)
        return refuse(in, node, "expected the path of a C# file after `adapter:`");
    g_autofree char *file = g_canonicalize_filename(in->config->path, NULL);
    g_autofree char *folder = g_path_get_dirname(file);
    g_free(in->entry->adapter);
    in->entry->adapter = g_canonicalize_filename(name, folder);
    if (g_file_test(in->entry->adapter, G_FILE_TEST_IS_REGULAR))
        return true;
    return refuse(in, node, "the adapter %s is not a file%s", in->entry->adapter,
                  strchr(name, '\\') ? "; write paths with /" : "");
}

static bool read_role(reader *in, const yaml_node_t *node)
{
    /* The others follow from a builder, or from being a test. */
    const char *roles[AWC_ROLE_COUNT] = {0};
    for (int role = AWC_ROLE_SOURCE; role < AWC_ROLE_SCENARIO; role++)
        roles[role - AWC_ROLE_SOURCE] = awc_role_names[role];
    int index = choose(in, node, "role", roles);
    in->entry->role = index < 0 ? NULL : roles[index];
    return index >= 0;
}

static bool read_member(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    static const char *const parts[] = {
        "create", "wait",    "wait-shared",    "try-wait", "set",      "count-down", "count-up",
        "reset",  "release", "release-shared", "put",      "complete", "succeed",    "fail",
        "cancel", "task",    "when-all",       "when-any", "guard",    NULL};
    int part = choose(in, key, "part", parts);
    if (part < 0)
        return false;
    g_autofree char *name = copy_text(value);
    if (!name || !g_regex_match_simple("^\\w+$", name, 0, 0))
        return refuse(in, key, "expected the bare name of a member, as in `%s: Name`", parts[part]);
    g_ptr_array_add(in->entry->members, g_strconcat(parts[part], "=", name, NULL));
    return true;
}

static bool read_exclusion(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    /* `exclude: false` must not exclude. */
    static const char *const switches[] = {"true", "false", "yes", "no", "on", "off", NULL};
    g_autofree char *reason = copy_text(value);
    if (!reason || awc_config_find_name(switches, reason) >= 0)
        return refuse(in, key, "the exclusion needs a reason, as in `exclude: \"why\"`");
    g_free(in->entry->exclusion);
    in->entry->exclusion = g_steal_pointer(&reason);
    return true;
}

static bool read_setting(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    switch (choose(in, key, "key", settings)) {
    case CLAIMS:
        return read_claims(in, value);
    case WAIVE:
        return read_mapping(in, value, "lines of `rule-id: \"reason\"`; a waiver needs a reason",
                            read_waiver);
    case TRAITS:
        return read_mapping(in, value, "lines of `trait-id: value`", read_trait);
    case ADAPTER:
        return read_adapter(in, value);
    case EXCLUDE:
        return read_exclusion(in, key, value);
    case BASELINE:
        return read_baseline(in, key, value);
    case REACH:
        return read_mapping(in, value, "lines of `rule-id: \"reach\"`", read_reach);
    case GAPS:
        return read_mapping(in, value, "lines of `rule-id: kind`", read_gap);
    case ROLE:
        return read_role(in, value);
    case MEMBERS:
        return read_mapping(in, value, "lines of `part: Member`", read_member);
    default:
        return false;
    }
}

/* Release 0.1.0 wrote no `baseline:` key. It recorded every trait, where people pin one or two. */
static void recognise_unmarked_baseline(awc_config_entry *entry)
{
    enum {
        FEWEST_TRAITS_OF_A_SUBJECT = 5
    };
    bool is_baseline = g_hash_table_size(entry->traits) >= FEWEST_TRAITS_OF_A_SUBJECT;
    g_autoptr(GList) reasons = g_hash_table_get_values(entry->waivers);
    for (const GList *reason = reasons; reason; reason = reason->next)
        is_baseline |= g_str_has_prefix(reason->data, AWC_BASELINE_REASON);
    if (is_baseline && !entry->baseline && !strstr(entry->pattern, AWC_PATTERN_SEPARATOR))
        entry->baseline = g_strdup("");
}

static bool read_subject(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    in->entry = g_new0(awc_config_entry, 1);
    in->entry->pattern = g_strdup(awc_yaml_text(key));
    in->entry->line = (int)key->start_mark.line + 1;
    in->entry->claims = g_ptr_array_new();
    in->entry->members = g_ptr_array_new_with_free_func(g_free);
    in->entry->waivers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    in->entry->traits = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    in->entry->reach = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    in->entry->gaps = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_ptr_array_add(in->config->entries, in->entry);
    if (read_mapping(
            in, value,
            "`claims:`, `waive:`, `traits:`, `gaps:`, `adapter:` or `exclude:` below the subject",
            read_setting)) {
        recognise_unmarked_baseline(in->entry);
        return in->entry->role || !in->entry->members->len ||
               refuse(in, key, "`members:` needs a `role:` beside it");
    }
    if (!g_strv_contains(settings, in->entry->pattern))
        return false;
    g_clear_error(in->error);
    return refuse(in, key, "`%s:` has to be indented below the name of a subject",
                  in->entry->pattern);
}

static bool read_top(reader *in, const yaml_node_t *key, const yaml_node_t *value)
{
    static const char *const keys[] = {"subjects", NULL};
    return choose(in, key, "key", keys) >= 0 &&
           read_mapping(in, value, "lines of `\"Type or glob\":` below `subjects:`", read_subject);
}

static void free_entry(void *data)
{
    awc_config_entry *entry = data;
    g_free(entry->pattern);
    g_ptr_array_unref(entry->claims);
    g_ptr_array_unref(entry->members);
    g_hash_table_unref(entry->waivers);
    g_hash_table_unref(entry->traits);
    g_hash_table_unref(entry->reach);
    g_hash_table_unref(entry->gaps);
    g_free(entry->baseline);
    g_free(entry->adapter);
    g_free(entry->exclusion);
    g_free(entry);
}

static awc_config *new_config(const char *path)
{
    awc_config *config = g_new0(awc_config, 1);
    config->path = g_strdup(path);
    config->entries = g_ptr_array_new_with_free_func(free_entry);
    return config;
}

awc_config *awc_config_parse(const char *path, const GString *text, GError **error)
{
    reader in = {.error = error};
    if (!awc_yaml_parse(path, text, &in.document, error))
        return NULL;
    in.config = new_config(path);
    if (!read_mapping(&in, yaml_document_get_root_node(&in.document), "`subjects:`", read_top))
        g_clear_pointer(&in.config, awc_config_free);
    yaml_document_delete(&in.document);
    return in.config;
}

/* A file in the working folder that is named like the configuration, or NULL. */
static char *find_misnamed_file(void)
{
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (g_regex_match_simple("^\\.?await-?check\\.ya?ml(\\.txt)?$", name,
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return g_strdup(name);
    }
    return NULL;
}

awc_config *awc_config_load(const char *path, GError **error)
{
    if (!path && !g_file_test(AWC_CONFIG_NAME, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_autofree char *misnamed = find_misnamed_file();
        if (!misnamed)
            return new_config(NULL);
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "%s would be ignored: rename it to " AWC_CONFIG_NAME
                    ", or name it with --config",
                    misnamed);
        return NULL;
    }
    path = path ? path : AWC_CONFIG_NAME;
    g_autoptr(GString) text = awc_yaml_read(path, error);
    return text ? awc_config_parse(path, text, error) : NULL;
}

void awc_config_free(awc_config *config)
{
    if (!config)
        return;
    g_clear_pointer(&config->views, g_hash_table_unref);
    g_ptr_array_unref(config->entries);
    g_free(config->path);
    g_free(config);
}

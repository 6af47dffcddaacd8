#include "config/config_merge.h"

#include "config/config_yaml.h"

#define BOM "\xef\xbb\xbf"

enum {
    SUBJECT_DEPTH = 1, /* of the keys that name subjects */
    DEFAULT_STEP = 2,
};

typedef struct edit {
    size_t start, end;
    GString *text;
} edit;

typedef struct merger {
    const char *path;
    const GString *text;
    yaml_document_t document;
    GArray *line_starts; /* size_t */
    GArray *edits;
    const char *newline;
    size_t step; /* of the indentation */
    GError **error;
} merger;

/* Where new keys go: a mapping, or the empty value that becomes one. */
typedef struct place {
    const yaml_node_t *key, *node; /* the root has no key, and an empty file no node */
    int depth;
    bool in_flow;
} place;

static void index_lines(merger *m)
{
    size_t start = g_str_has_prefix(m->text->str, BOM) ? strlen(BOM) : 0;
    g_array_append_val(m->line_starts, start);
    for (const char *at = m->text->str; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool breaks = letter == '\n' || (letter == '\r' && at[1] != '\n') || letter == 0x85 ||
                      letter == 0x2028 || letter == 0x2029;
        start = g_utf8_next_char(at) - m->text->str;
        if (breaks)
            g_array_append_val(m->line_starts, start);
    }
}

static size_t line_start(const merger *m, size_t line)
{
    return line < m->line_starts->len ? g_array_index(m->line_starts, size_t, line) : m->text->len;
}

static size_t offset_of(const merger *m, yaml_mark_t mark)
{
    const char *line = m->text->str + line_start(m, mark.line);
    return g_utf8_offset_to_pointer(line, (glong)mark.column) - m->text->str;
}

static const yaml_node_t *node_at(merger *m, int index)
{
    return yaml_document_get_node(&m->document, index);
}

static bool is_block_mapping(const yaml_node_t *node)
{
    return node->type == YAML_MAPPING_NODE && node->data.mapping.style == YAML_BLOCK_MAPPING_STYLE;
}

/* The line after a node's content. A block's own end lies past the comments that follow it. */
static size_t line_after(merger *m, const yaml_node_t *node)
{
    if (is_block_mapping(node)) {
        const yaml_node_pair_t *last = node->data.mapping.pairs.top - 1;
        return MAX(line_after(m, node_at(m, last->key)), line_after(m, node_at(m, last->value)));
    }
    if (node->type == YAML_SEQUENCE_NODE && node->data.sequence.style == YAML_BLOCK_SEQUENCE_STYLE)
        return line_after(m, node_at(m, node->data.sequence.items.top[-1]));
    return node->end_mark.line + (node->end_mark.column > 0);
}

static GString *add_edit(merger *m, size_t start, size_t end)
{
    edit change = {start, end, g_string_new(NULL)};
    g_array_append_val(m->edits, change);
    return change.text;
}

static void put_key(GString *out, const char *key, int depth)
{
    g_autofree char *written = depth == SUBJECT_DEPTH ? awc_yaml_quote(key) : g_strdup(key);
    g_string_append_printf(out, "%s:", written);
}

static void put_block(const merger *m, GString *out, json_t *settings, int depth, size_t indent)
{
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value)
    {
        g_string_append_printf(out, "%*s", (int)indent, "");
        put_key(out, key, depth);
        if (json_is_string(value))
            g_string_append_printf(out, " %s", json_string_value(value));
        g_string_append(out, m->newline);
        put_block(m, out, value, depth + 1, indent + m->step);
    }
}

static void put_flow(GString *out, json_t *settings, int depth)
{
    const char *key;
    json_t *value;
    const char *separator = "";
    json_object_foreach(settings, key, value)
    {
        g_string_append(out, separator);
        put_key(out, key, depth);
        g_string_append_printf(out, " %s", json_is_string(value) ? json_string_value(value) : "{");
        put_flow(out, value, depth + 1);
        g_string_append(out, json_is_string(value) ? "" : "}");
        separator = ", ";
    }
}

static void insert_lines(merger *m, size_t line, json_t *settings, int depth, size_t indent)
{
    size_t at = line_start(m, line);
    put_block(m, add_edit(m, at, at), settings, depth, indent);
}

static bool has_no_keys(const yaml_node_t *node)
{
    return node->type != YAML_MAPPING_NODE ||
           node->data.mapping.pairs.top == node->data.mapping.pairs.start;
}

/* Replaces nothing, `~`, `null` or `{}`. */
static void fill_empty(merger *m, place at, json_t *settings)
{
    size_t start = offset_of(m, at.node->start_mark);
    size_t end = offset_of(m, at.node->end_mark);
    bool spans_lines = at.node->start_mark.line != at.node->end_mark.line;
    if (at.in_flow || spans_lines) {
        GString *out = spans_lines ? add_edit(m, end - 1, end) : add_edit(m, start, end);
        put_flow(g_string_append(out, spans_lines ? " " : " {"), settings, at.depth);
        g_string_append_c(out, '}');
        return;
    }
    add_edit(m, start - (at.key && end > start && m->text->str[start - 1] == ' '), end);
    if (at.key)
        insert_lines(m, at.node->end_mark.line + 1, settings, at.depth,
                     at.key->start_mark.column + m->step);
    else
        insert_lines(m, m->line_starts->len, settings, at.depth, 0);
}

static void add_keys(merger *m, place at, json_t *settings)
{
    if (!at.node) {
        insert_lines(m, m->line_starts->len, settings, at.depth, 0);
        return;
    }
    if (has_no_keys(at.node)) {
        fill_empty(m, at, settings);
        return;
    }
    const yaml_node_pair_t *last = at.node->data.mapping.pairs.top - 1;
    yaml_mark_t last_key = node_at(m, last->key)->start_mark;
    if (is_block_mapping(at.node)) {
        insert_lines(m, line_after(m, at.node), settings, at.depth, last_key.column);
        return;
    }
    size_t first = offset_of(m, node_at(m, at.node->data.mapping.pairs.start->key)->start_mark);
    GString *out = add_edit(m, first, first);
    put_flow(out, settings, at.depth);
    g_string_append(out, ", ");
}

static bool is_shared(const merger *m, const yaml_node_t *node)
{
    return m->text->str[offset_of(m, node->start_mark)] == '&';
}

static const yaml_node_pair_t *find_pair(merger *m, place at, const char *name)
{
    if (!at.node || has_no_keys(at.node))
        return NULL;
    for (const yaml_node_pair_t *pair = at.node->data.mapping.pairs.start;
         pair < at.node->data.mapping.pairs.top; pair++) {
        const char *key = awc_yaml_text(node_at(m, pair->key));
        if ((at.depth == SUBJECT_DEPTH ? strcmp(key, name) : g_ascii_strcasecmp(key, name)) == 0)
            return pair;
    }
    return NULL;
}

static bool merge(merger *m, place at, json_t *wanted)
{
    bool filled = at.node && !has_no_keys(at.node);
    if (filled && at.key && is_block_mapping(at.node)) {
        size_t column = node_at(m, at.node->data.mapping.pairs.start->key)->start_mark.column;
        m->step = MAX(column - at.key->start_mark.column, 1);
    }
    json_auto_t *absent = json_object();
    const char *name;
    json_t *value;
    json_object_foreach(wanted, name, value)
    {
        const yaml_node_pair_t *pair = find_pair(m, at, name);
        if (!pair) {
            json_object_set(absent, name, value);
            continue;
        }
        place inner = {node_at(m, pair->key), node_at(m, pair->value), at.depth + 1,
                       !is_block_mapping(at.node)};
        if (is_shared(m, inner.node)) {
            g_set_error(m->error, AWC_ERROR, AWC_ERROR_INPUT,
                        "%s:%zu: left as it is, because \"%s\" shares its value through an anchor",
                        m->path, inner.key->start_mark.line + 1, name);
            return false;
        }
        if (json_is_string(value))
            g_string_append(add_edit(m, offset_of(m, inner.node->start_mark),
                                     offset_of(m, inner.node->end_mark)),
                            json_string_value(value));
        else if (!merge(m, inner, value))
            return false;
    }
    if (json_object_size(absent))
        add_keys(m, at, absent);
    return true;
}

static int by_start(const void *first, const void *second)
{
    size_t one = ((const edit *)first)->start;
    size_t other = ((const edit *)second)->start;
    return (one > other) - (one < other);
}

/* The sort is stable, and inner edits were made first, so they stay inside their mapping. */
static GString *apply_edits(const merger *m)
{
    g_array_sort(m->edits, by_start);
    GString *out = g_string_new(NULL);
    size_t copied = 0;
    for (guint i = 0; i < m->edits->len; i++) {
        const edit *change = &g_array_index(m->edits, edit, i);
        g_string_append_len(out, m->text->str + copied, (gssize)(change->start - copied));
        g_string_append(out, change->text->str);
        copied = change->end;
    }
    return g_string_append(out, m->text->str + copied);
}

static void clear_edit(void *data)
{
    g_string_free(((edit *)data)->text, TRUE);
}

GString *awc_yaml_merge(const char *path, const GString *text, json_t *wanted, GError **error)
{
    if (!g_utf8_validate(text->str, (gssize)text->len, NULL)) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: save it as UTF-8 to record a baseline",
                    path);
        return NULL;
    }
    g_autoptr(GString) whole = g_string_new(text->str);
    g_autoptr(GArray) line_starts = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(edit));
    g_array_set_clear_func(edits, clear_edit);
    merger m = {.path = path,
                .text = whole,
                .line_starts = line_starts,
                .edits = edits,
                .newline = strstr(text->str, "\r\n") ? "\r\n" : "\n",
                .step = DEFAULT_STEP,
                .error = error};
    if (whole->len && !g_str_equal(whole->str, BOM) && !g_str_has_suffix(whole->str, "\n"))
        g_string_append(whole, m.newline);
    if (!awc_yaml_parse(path, whole, &m.document, error))
        return NULL;
    index_lines(&m);
    bool merged = merge(&m, (place){.node = yaml_document_get_root_node(&m.document)}, wanted);
    yaml_document_delete(&m.document);
    return merged ? apply_edits(&m) : NULL;
}

#include "config/config_yaml.h"

#include <errno.h>
#include <stdio.h>

GString *awc_yaml_read(const char *path, GError **error)
{
    GString *text = g_string_new(NULL);
    FILE *file = fopen(path, "rbe");
    char block[8192];
    while (file && !feof(file) && !ferror(file) && text->len <= AWC_CONFIG_MAX_BYTES)
        g_string_append_len(text, block, (gssize)fread(block, 1, sizeof block, file));
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);

    if (!cause && text->len <= AWC_CONFIG_MAX_BYTES)
        return text;
    if (cause)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: %s", path, g_strerror(cause));
    else
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: larger than the limit of %d MiB", path,
                    AWC_CONFIG_MAX_BYTES >> 20);
    g_string_free(text, TRUE);
    return NULL;
}

static void start_parser(yaml_parser_t *parser, const GString *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text->str, text->len);
}

/* libyaml's words for the slips that people make most do not say what to change. */
static const char *advice(const yaml_parser_t *parser)
{
    int found = parser->buffer.pointer < parser->buffer.last ? *parser->buffer.pointer : 0;
    if (parser->error == YAML_READER_ERROR)
        return "; save the file as UTF-8";
    if (found == '\t')
        return "; indent with spaces, not tabs";
    if (found == '`')
        return "; remove the Markdown fence, or put the text in quotes";
    if (strstr(parser->problem, "alias") || (parser->context && strstr(parser->context, "alias")))
        return "; put a glob that starts with * in quotes";
    if (strstr(parser->problem, "mapping values"))
        return "; check the indentation, and put text that holds \": \" in quotes";
    return "";
}

static void report_problem(const char *path, const GString *text, const yaml_parser_t *parser,
                           GError **error)
{
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < MIN(parser->problem_offset, text->len); i++)
            line += text->str[i] == '\n';
    }
    g_autofree char *context = NULL;
    if (parser->context)
        context =
            g_strdup_printf(" %s from line %zu", parser->context, parser->context_mark.line + 1);
    g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s:%zu: not valid YAML: %s%s%s", path, line + 1,
                parser->problem ? parser->problem : "out of memory", context ? context : "",
                parser->problem ? advice(parser) : "");
}

typedef struct tally {
    int depth, documents, aliases;
} tally;

static bool is_blank(const yaml_event_t *event)
{
    return event->type == YAML_SCALAR_EVENT && event->data.scalar.length == 0;
}

/* Returns the limit that the event passes, or NULL. */
static const char *count_event(tally *seen, const yaml_event_t *event)
{
    bool opens =
        event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT;
    bool closes = event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT;
    bool content = opens || (event->type == YAML_SCALAR_EVENT && !is_blank(event));
    seen->depth += opens - closes;
    seen->documents += event->type == YAML_DOCUMENT_START_EVENT;
    seen->aliases += event->type == YAML_ALIAS_EVENT || (opens && event->data.mapping_start.anchor);
    if (seen->depth > AWC_CONFIG_MAX_DEPTH)
        return "nested deeper than the limit of 16 levels";
    if (seen->aliases > AWC_CONFIG_MAX_ALIASES)
        return "more anchors and aliases than the limit of 1000";
    if (seen->documents > 1 && content)
        return "a second YAML document; remove the \"---\" above it";
    if (event->type == YAML_SCALAR_EVENT &&
        memchr(event->data.scalar.value, 0, event->data.scalar.length))
        return "text with a NUL character";
    return NULL;
}

/* The loader has no limits of its own, and takes quadratic time on deep nesting. */
static bool check_limits(const char *path, const GString *text, GError **error)
{
    yaml_parser_t parser;
    start_parser(&parser, text);
    tally seen = {0};
    bool good = true;
    for (bool more = true; more && good;) {
        yaml_event_t event;
        good = yaml_parser_parse(&parser, &event);
        if (!good) {
            report_problem(path, text, &parser, error);
            break;
        }
        const char *excess = count_event(&seen, &event);
        if (excess)
            g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s:%zu: %s", path,
                        event.start_mark.line + 1, excess);
        good = !excess;
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return good;
}

bool awc_yaml_parse(const char *path, const GString *text, yaml_document_t *document,
                    GError **error)
{
    if (!check_limits(path, text, error))
        return false;
    yaml_parser_t parser;
    start_parser(&parser, text);
    bool loaded = yaml_parser_load(&parser, document);
    if (!loaded)
        report_problem(path, text, &parser, error);
    yaml_parser_delete(&parser);
    return loaded;
}

const char *awc_yaml_text(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

bool awc_yaml_is_empty(const yaml_node_t *node)
{
    if (!node)
        return true;
    const char *text = awc_yaml_text(node);
    return text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text || g_str_equal(text, "~") || g_ascii_strcasecmp(text, "null") == 0);
}

char *awc_yaml_quote(const char *text)
{
    GString *quoted = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '"' || letter == '\\')
            g_string_append_printf(quoted, "\\%c", (char)letter);
        else if (letter == ' ' || (g_unichar_isgraph(letter) && !g_unichar_isspace(letter)))
            g_string_append_unichar(quoted, letter);
        else
            g_string_append_printf(quoted, letter > 0xffff ? "\\U%08x" : "\\u%04x", letter);
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

#include "hosts/native/target/memcheck_report.h"

typedef struct reader {
    awc_symbols *symbols;
    awc_observation *observation;
    uint64_t base, end; /* of the plugin */
    uint64_t last_frame;
    bool has_location, has_users_location;
    GString *listing;
} reader;

/* "at 0x4852B1D: name (file.c:12)". An inlined call repeats the address. */
static void add_frame(reader *self, bool innermost, uint64_t address, const char *text)
{
    bool in_plugin = address >= self->base && address < self->end;
    if (in_plugin && address != self->last_frame) {
        uint64_t offset = address - self->base;
        g_autofree char *line = awc_symbols_line(self->symbols, offset);
        g_string_append_printf(self->listing, "   %s %s (%s)\n", innermost ? "at" : "by",
                               awc_symbols_function(self->symbols, offset), line);
        bool is_users = awc_symbols_owner(self->symbols, offset) == AWC_OWNER_USER;
        if (!self->has_location || (is_users && !self->has_users_location))
            self->observation->location.address = offset;
        self->has_location = true;
        self->has_users_location |= is_users;
    } else if (innermost && !in_plugin) {
        g_string_append_printf(self->listing, "   at %.*s\n",
                               (int)strcspn(text, g_str_has_prefix(text, "operator ") ? "(" : " "),
                               text);
    }
    self->last_frame = address;
}

static void add_line(reader *self, const char *line)
{
    g_auto(GStrv) frame = g_regex_split_simple("^ +(at|by) 0x([0-9A-F]+): (.*)", line, 0, 0);
    if (g_strv_length(frame) > 3) {
        add_frame(self, frame[1][0] == 'a', g_ascii_strtoull(frame[2], NULL, 16), frame[3]);
        return;
    }
    /* What differs from run to run. */
    g_autoptr(GRegex) noise = g_regex_new(
        "(?<=Address) 0x[0-9a-f]+| in loss record .*| \\(\\+[0-9,]+\\)|^Thread [0-9]+.*:$", 0, 0,
        NULL);
    g_autofree char *kept = g_regex_replace_literal(noise, line, -1, 0, "", 0, NULL);
    if (kept && *kept)
        g_string_append_printf(self->listing, "%s\n", kept);
    g_string_replace(
        self->listing, "in a rw- anonymous segment",
        "in a state machine that is dead: its call has returned, or its method has ended", 0);
    self->last_frame = 0;
}

/* The worker knows only that there was one. */
static void name_error(awc_observation *observation, const char *name)
{
    g_autoptr(GString) summary = g_string_new(observation->summary);
    g_string_replace(summary, "{error}", name, 1);
    g_strlcpy(observation->summary, summary->str, sizeof observation->summary);
}

void awc_read_memcheck_report(const char *output, awc_symbols *symbols,
                              awc_observation *observation)
{
    static const char extent[] = "awaitcheck: the plugin is at ";
    const char *announced = g_strrstr(output, extent);
    const char *begin = announced ? strstr(announced, AWC_MEMCHECK_BEGIN) : NULL;
    const char *end = begin ? strstr(begin, AWC_MEMCHECK_END) : NULL;
    if (!end) {
        name_error(observation, "an error");
        return;
    }
    g_autoptr(GString) listing = g_string_new("");
    reader self = {symbols, observation, .listing = listing};
    char *dash = NULL;
    self.base = g_ascii_strtoull(announced + strlen(extent), &dash, 16);
    self.end = *dash ? g_ascii_strtoull(dash + 1, NULL, 16) : 0;

    g_autofree char *error = g_strndup(begin, (size_t)(end - begin));
    g_auto(GStrv) lines = g_strsplit(error, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *text = g_str_has_prefix(*line, "==") ? strstr(*line + 2, "== ") : NULL;
        if (text)
            add_line(&self, text + strlen("== "));
    }
    g_strlcpy(observation->listing, g_strchomp(listing->str), sizeof observation->listing);
    g_autofree char *headline =
        g_strdup_printf("\"%.*s\"", (int)strcspn(listing->str, "\n"), listing->str);
    name_error(observation, headline);
}

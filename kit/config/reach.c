#include "config/reach.h"

#include "config/config_names.h"
#include "core/briefing.h"

#include <glib.h>

static const char *const symptoms[] = {"wrong", "hang", "error", "crash", NULL};

static bool add_range(const char *word, uint64_t *variants)
{
    g_auto(GStrv) ends = g_strsplit(word, "-", 2);
    guint64 first = 0, last = 0;
    if (!g_ascii_string_to_unsigned(ends[0], 10, 0, AWC_MAX_VARIANTS - 1, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, AWC_MAX_VARIANTS - 1, &last,
                                    NULL))
        return false;
    for (; first <= last; first++)
        *variants |= UINT64_C(1) << first;
    return true;
}

bool awc_reach_parse(const char *text, awc_reach *reach)
{
    *reach = (awc_reach){0};
    if (g_ascii_strcasecmp(text, "none") == 0)
        return true;
    g_auto(GStrv) words = g_strsplit_set(text, " \n:;,", -1);
    int symptom = -1, form = -1;
    bool is_whole = false;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        is_whole = g_ascii_isdigit(**word);
        if (is_whole) {
            if (symptom < 0 || form < 0 || !add_range(*word, &reach->variants[symptom][form]))
                return false;
        } else if ((form = awc_config_find_name(awc_form_names, *word)) < 0 &&
                   (symptom = awc_config_find_name(symptoms, *word)) < 0) {
            return false;
        }
    }
    return is_whole;
}

static void put_ranges(GString *out, uint64_t variants)
{
    for (int first = 0; first < AWC_MAX_VARIANTS; first++) {
        if (!(variants >> first & 1))
            continue;
        int last = first;
        while (last + 1 < AWC_MAX_VARIANTS && variants >> (last + 1) & 1)
            last++;
        g_string_append_printf(out, " %d", first);
        if (last > first)
            g_string_append_printf(out, "-%d", last);
        first = last;
    }
}

char *awc_reach_format(const awc_reach *reach)
{
    GString *out = g_string_new(NULL);
    for (int symptom = 0; symptom < AWC_SYMPTOM_COUNT; symptom++) {
        size_t start = out->len;
        for (int form = 0; form < AWC_FORM_COUNT; form++) {
            if (!reach->variants[symptom][form])
                continue;
            if (out->len == start)
                g_string_append_printf(out, "%s%s: ", start ? "; " : "", symptoms[symptom]);
            else
                g_string_append(out, ", ");
            put_ranges(g_string_append(out, awc_form_names[form]), reach->variants[symptom][form]);
        }
    }
    return g_string_free(out->len ? out : g_string_append(out, "none"), FALSE);
}

void awc_reach_add(awc_reach *total, const awc_reach *part)
{
    for (int symptom = 0; symptom < AWC_SYMPTOM_COUNT; symptom++) {
        for (int form = 0; form < AWC_FORM_COUNT; form++)
            total->variants[symptom][form] |= part->variants[symptom][form];
    }
}

#include "config/gap_kinds.h"

#include "config/config_names.h"

#include <glib.h>

const char *const awc_gap_kind_names[] = {"blocked",  "sampled", "unchecked",
                                          "undriven", "missing", NULL};

bool awc_gap_kinds_parse(const char *text, unsigned *kinds)
{
    *kinds = 0;
    if (g_ascii_strcasecmp(text, "none") == 0)
        return true;
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    for (char **word = words; *word; word++) {
        int kind = awc_config_find_name(awc_gap_kind_names, g_strstrip(*word));
        if (kind < 0)
            return false;
        *kinds |= 1U << kind;
    }
    return *kinds != 0;
}

char *awc_gap_kinds_format(unsigned kinds)
{
    GString *out = g_string_new(NULL);
    for (int kind = 0; kind < AWC_GAP_KIND_COUNT; kind++) {
        if (kinds & 1U << kind)
            g_string_append_printf(out, "%s%s", out->len ? ", " : "", awc_gap_kind_names[kind]);
    }
    return g_string_free(out->len ? out : g_string_append(out, "none"), FALSE);
}

#include "verdict/token.h"

static const char form_letters[AWC_FORM_COUNT + 1] = "sco";

uint32_t awc_subject_hash(const char *name)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    digest[8] = '\0';
    return (uint32_t)g_ascii_strtoull(digest, NULL, 16);
}

char *awc_token_format(const awc_token *token)
{
    const awc_request *request = &token->request;
    return g_strdup_printf("%08x.%s.%c%u%s%s", token->subject_hash, awc_rules[request->rule].id,
                           form_letters[request->form], request->variant,
                           request->schedule[0] ? "." : "", request->schedule);
}

bool awc_token_parse(const char *text, awc_token *token, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\s*([0-9a-f]{8})\\.([a-z0-9-]+)\\.([sco])([0-9]{1,9})(?:\\.([0-9A-Za-z_-]+))?\\s*$",
        valid, 0, 0);
    const guint count = g_strv_length(parts);
    const char *schedule = count > 5 ? parts[5] : "";
    int rule = count >= 5 ? awc_rule_find(parts[2]) : -1;
    if (rule < 0 || strlen(schedule) >= AWC_MAX_SCHEDULE) {
        g_autofree char *shown = g_strescape(text, NULL);
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "\"%.80s\" is not a replay token; copy one from a finding", shown);
        return false;
    }
    *token =
        (awc_token){(uint32_t)g_ascii_strtoull(parts[1], NULL, 16),
                    {AWC_RUN, 0, rule, (int32_t)(strchr(form_letters, parts[3][0]) - form_letters),
                     (uint32_t)g_ascii_strtoull(parts[4], NULL, 10)}};
    g_strlcpy(token->request.schedule, schedule, sizeof token->request.schedule);
    return true;
}

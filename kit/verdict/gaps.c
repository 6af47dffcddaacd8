#include "verdict/gaps.h"

#include "system/shell.h"

static bool is_accepted(const awc_policy *policy, const char *subject, const char *name,
                        awc_gap_kind kind)
{
    return policy->takes_baseline || awc_config_gaps(policy->config, subject, name) & 1U << kind;
}

void awc_add_subject_gap(GPtrArray *gaps, const awc_policy *policy, const char *subject,
                         awc_gap_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    awc_gap *gap = awc_gaps_add(gaps, subject, kind, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    g_ptr_array_add(gap->names, AWC_WHOLE_SUBJECT);
    gap->accepted = is_accepted(policy, subject, AWC_WHOLE_SUBJECT, kind);
}

void awc_add_undriven_gap(GPtrArray *gaps, const awc_policy *policy,
                          const awc_subject_facts *subject, const char *lead, const char *reason)
{
    const char *name = subject->about.name;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s%s", lead, reason, g_str_has_suffix(reason, ".") ? "" : ".");
    bool is_type = awc_kind_of(subject->about.role) == AWC_TYPES;
    if (subject->host->remedy && is_type)
        g_string_append_printf(text, " %s", subject->host->remedy);
    bool has_command =
        subject->host->has_adapters && subject->about.standing != AWC_INTERNAL && is_type;
    g_string_append(text, has_command ? " To start an adapter: " : "");
    size_t command_start = text->len;
    if (has_command) {
        g_autofree char *target =
            subject->operands ? g_strdup(subject->operands) : awc_shell_path(subject->target);
        g_autofree char *type = awc_shell_word(name);
        g_string_append_printf(text, "awaitcheck adapter %s --type %s", target, type);
    }
    awc_add_subject_gap(gaps, policy, name, AWC_GAP_UNDRIVEN, "%s", text->str);
    awc_gap *gap = gaps->pdata[gaps->len - 1];
    gap->command = has_command ? gap->text + command_start : NULL;
}

static void describe(awc_gap *gap, const char *reason)
{
    GString *text = g_string_new(reason);
    g_string_append(text, g_str_has_suffix(reason, ".") ? "" : ".");
    size_t rules_start = text->len;
    g_string_append(text, " This concerns");
    for (guint i = 0; i < gap->names->len; i++) {
        const char *joint = i == 0 ? "" : i + 1 == gap->names->len ? " and" : ",";
        g_string_append_printf(text, "%s %s", joint, (const char *)gap->names->pdata[i]);
    }
    gap->text = g_string_free(g_string_append_c(text, '.'), FALSE);
    gap->rules = gap->text + rules_start;
}

void awc_add_rule_gaps(awc_subject_result *subject, const awc_policy *policy, awc_gap_kind kind,
                       char *const *reasons)
{
    bool done[AWC_RULE_COUNT] = {0};
    for (int first = 0; first < AWC_RULE_COUNT; first++) {
        if (!reasons[first] || done[first])
            continue;
        awc_gap *gap = awc_gaps_add(subject->gaps, subject->name, kind, NULL);
        gap->accepted = is_accepted(policy, subject->name, awc_rules[first].id, kind);
        for (int rule = first; rule < AWC_RULE_COUNT; rule++) {
            if (g_strcmp0(reasons[rule], reasons[first]) == 0 &&
                is_accepted(policy, subject->name, awc_rules[rule].id, kind) == gap->accepted) {
                g_ptr_array_add(gap->names, (char *)awc_rules[rule].id);
                done[rule] = true;
            }
        }
        describe(gap, reasons[first]);
    }
}

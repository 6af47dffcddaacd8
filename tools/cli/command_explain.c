/* `awaitcheck explain` and `awaitcheck rules`: the spec, in the terminal. */
#include "command.h"

#include "config/config_names.h"
#include "pitfall/gallery.h"
#include "report/terminal.h"
#include "system/spelling.h"

static void put_item(GString *out, const char *label, const char *text)
{
    g_autofree char *lead = g_strdup_printf("  %-12s", label);
    if (text && *text)
        awc_put_paragraph(out, lead, text);
}

static void put_rule_list(GString *out, const char *label, const int *rules)
{
    g_autoptr(GString) list = g_string_new(NULL);
    int count = 0;
    for (; rules && rules[count] >= 0; count++) {
        if (count < 8)
            g_string_append_printf(list, "%s%s", count ? ", " : "", awc_rules[rules[count]].id);
    }
    if (count > 8)
        g_string_append_printf(list, " and %d more", count - 8);
    put_item(out, label, list->str);
}

/* Unlike a finding, this also names the misuses that the rule explains. */
static void put_pitfalls(GString *out, const awc_rule *rule)
{
    g_autoptr(GPtrArray) gallery = gallery_load(NULL);
    for (guint i = 0; gallery && i < gallery->len; i++) {
        const pitfall *entry = gallery->pdata[i];
        g_autofree char *command = g_strconcat("awaitcheck pitfall ", entry->name, NULL);
        if (entry->rule == rule)
            put_item(out, "Example:", command);
    }
}

static char *consequence(const awc_rule *rule)
{
    if (rule->level == AWC_MUST)
        return g_strdup("Breaking it fails the run.");
    if (rule->level == AWC_SHOULD)
        return g_strdup_printf("Breaking it is a deviation, which fails under --strict%s%s.",
                               rule->claim ? " or the claim " : "", rule->claim ? rule->claim : "");
    if (rule->claim)
        return g_strdup_printf("It is reported as a fact. The claim %s promises the value %s.",
                               rule->claim, rule->claimed_value);
    return g_strdup("It is reported as a fact, and fails only if it differs from a baseline.");
}

/* NULL if no claim lifts the rule. */
static char *lifting_claims(const awc_rule *rule)
{
    const char *in_cpp = awc_cpp_rules[rule - awc_rules].lifted_by;
    if (!in_cpp)
        return g_strdup(rule->lifted_by);
    return rule->lifted_by ? g_strdup_printf("%s, or in C++ %s", rule->lifted_by, in_cpp)
                           : g_strdup_printf("%s, in C++ only", in_cpp);
}

static void put_rule(GString *out, const awc_rule *rule, const awc_report_style *style)
{
    awc_put(out, style, AWC_INK_BOLD, "%s", rule->id);
    g_string_append_printf(out, "  (%s; %s)\n\n", awc_level_names[rule->level], rule->group);
    awc_put_paragraph(out, "  ", rule->statement);
    g_string_append_c(out, '\n');
    g_autofree char *verdict = consequence(rule);
    g_autofree char *values = rule->values ? g_strjoinv(", ", (char **)rule->values) : NULL;
    put_item(out, "Symptom:", rule->symptom);
    put_item(out, "Fix:", rule->fix);
    const awc_cpp_rule *in_cpp = &awc_cpp_rules[rule - awc_rules];
    put_item(out, "C++ fix:", in_cpp->fix);
    put_item(out, "Not C++:", in_cpp->skip_reason);
    put_pitfalls(out, rule);
    put_item(out, "Verdict:", verdict);
    put_item(out, "Values:", values);
    g_autofree char *lifting = lifting_claims(rule);
    put_item(out, "Lifted by:", lifting);
    g_autofree char *narrowing = g_strjoinv(", ", (char **)rule->narrowed_by);
    put_item(out, "Narrowed by:", *narrowing ? narrowing : NULL);
    put_rule_list(out, "Needs:", rule->prerequisites);
    put_item(out, "Checker:", awc_checker_names[rule->checker]);
    put_item(out, "Source:", rule->source);
}

int command_explain(char **arguments)
{
    GError *error = NULL;
    const cli_syntax syntax = {"RULE", "Shows what a rule asks, the symptom and the fix."};
    g_auto(GStrv) names = cli_parse(&syntax, arguments, &error);
    if (!names)
        return cli_fail(error);
    if (g_strv_length(names) != 1)
        return cli_refuse("explain takes one rule; `awaitcheck rules` lists them");
    int rule = awc_config_find_name(awc_config_rule_names(), names[0]);
    if (rule < 0) {
        g_autofree char *hint = awc_suggest(names[0], awc_config_rule_names());
        return cli_refuse("unknown rule \"%s\".%s `awaitcheck rules` lists them", names[0], hint);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    awc_report_style style = cli_style();
    put_rule(out, &awc_rules[rule], &style);
    return cli_print(out, EXIT_PASSED);
}

static void put_rule_line(GString *out, const awc_rule *rule)
{
    g_string_append_printf(out, "%-44s %-7s %-9s %s", rule->id, awc_level_names[rule->level],
                           awc_checker_names[rule->checker], rule->group);
    if (rule->claim)
        g_string_append_printf(out, "  (claim: %s)", rule->claim);
    g_autofree char *lifting = lifting_claims(rule);
    if (lifting)
        g_string_append_printf(out, "  (lifted by: %s)", lifting);
    g_autofree char *narrowing = g_strjoinv(", ", (char **)rule->narrowed_by);
    if (*narrowing)
        g_string_append_printf(out, "  (narrowed by: %s)", narrowing);
    g_string_append_c(out, '\n');
}

int command_rules(char **arguments)
{
    GError *error = NULL;
    const cli_syntax syntax = {"[GLOB]", "Lists each rule with its level, checker and group."};
    g_auto(GStrv) globs = cli_parse(&syntax, arguments, &error);
    if (!globs)
        return cli_fail(error);
    if (g_strv_length(globs) > 1)
        return cli_refuse("rules takes at most one glob; put it in quotes");
    g_autoptr(GString) out = g_string_new(NULL);
    for (int i = 0; i < AWC_RULE_COUNT; i++) {
        if (!globs[0] || g_pattern_match_simple(globs[0], awc_rules[i].id))
            put_rule_line(out, &awc_rules[i]);
    }
    return out->len ? cli_print(out, EXIT_PASSED) : cli_refuse("no rule matches %s", globs[0]);
}

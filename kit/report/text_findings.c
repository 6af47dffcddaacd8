/* The findings of the text report: each failure in full, and each design choice in brief. */
#include "config/config.h"
#include "config/config_yaml.h"
#include "report/groups.h"
#include "report/terminal.h"
#include "verdict/race.h"

static void put_heading(GString *out, const awc_subject_result *subject, const awc_finding *finding,
                        const awc_report_style *style)
{
    g_autofree char *verdict = g_ascii_strup(awc_verdict_names[finding->verdict], -1);
    g_autofree char *scope = awc_phrase_scope(subject, finding);
    awc_put(out, style, awc_ink_of(finding->verdict), "%s", verdict);
    awc_put(out, style, AWC_INK_BOLD, "  %s  %s", subject->name, finding->rule->id);
    awc_put(out, style, AWC_INK_PLAIN, "  (%s)", scope);
    g_string_append_c(out, '\n');

    g_autofree char *place = awc_phrase_place(awc_finding_location(subject, finding));
    if (!*place)
        return;
    awc_put(out, style, AWC_INK_FAINT, "  %s %s", awc_place_lead(finding), place);
    g_string_append_c(out, '\n');
}

static void put_claim(GString *out, const char *indent, const awc_placed_finding *example)
{
    g_autofree char *name = awc_yaml_quote(example->subject->name);
    const char *claim = example->finding->lifted_by;
    g_string_append_printf(out,
                           "%sIf a type is %s by design, declare that in " AWC_CONFIG_NAME
                           ":\n    subjects: {%s: {claims: [%s]}}\n",
                           indent, claim, name, claim);
}

static void put_waiver(GString *out, const char *indent, const awc_placed_finding *example)
{
    const char *baseline = awc_baseline_command(awc_kind_of(example->subject->role));
    g_autofree char *name = awc_yaml_quote(example->subject->name);
    if (example->subject->has_baseline)
        g_string_append_printf(out, "%sTo accept a finding, run `%s` again.\n", indent, baseline);
    else
        g_string_append_printf(
            out,
            "%sTo accept every finding, run `%s`. Or waive one in " AWC_CONFIG_NAME
            ":\n    subjects: {%s: {waive: {%s: \"why\"}}}\n",
            indent, baseline, name, example->finding->rule->id);
}

/* Findings that share one text. That of the last is shown. */
typedef struct shared_text {
    const awc_placed_finding *all;
    guint count;
} shared_text;

static void put_blocked(GString *out, shared_text shared)
{
    unsigned blocked = 0;
    for (guint i = 0; i < shared.count; i++)
        blocked += shared.all[i].finding->blocked_count;
    if (!blocked)
        return;
    g_string_append_printf(out, "  %u more rule%s blocked by this", blocked,
                           blocked == 1 ? " is" : "s are");
    if (shared.count > 1)
        g_string_append_printf(out, ", in the %u subjects together", shared.count);
    g_string_append(out, ".\n");
}

static void put_advice(GString *out, const awc_results *results, shared_text shared,
                       const awc_report_style *style)
{
    const awc_subject_result *subject = shared.all[shared.count - 1].subject;
    const awc_finding *finding = shared.all[shared.count - 1].finding;
    awc_put_paragraph(out, "  Fix: ", finding->fix);
    put_blocked(out, shared);
    g_autofree char *example = awc_phrase_pitfalls("\n  Example: ", finding);
    g_string_append_printf(out, "  More: awaitcheck explain %s%s\n", finding->rule->id, example);
    g_autofree char *replay = awc_phrase_replay(results, subject, finding);
    g_autofree char *replayed_rule = awc_phrase_replayed_rule(finding);
    if (replayed_rule)
        awc_put_paragraph(out, "  ", replayed_rule);
    if (replay) {
        awc_put(out, style, AWC_INK_PLAIN, "  Replay: %s", replay);
        g_string_append_c(out, '\n');
    }
}

/* Only a failure shows its evidence unasked: the others are there on every run. */
static void put_finding(GString *out, const awc_results *results, shared_text shared,
                        const awc_report_style *style)
{
    const awc_finding *finding = shared.all[shared.count - 1].finding;
    bool in_full = finding->verdict == AWC_VERDICT_FAIL || style->verbose;
    for (guint i = 0; i < shared.count; i++)
        put_heading(out, shared.all[i].subject, shared.all[i].finding, style);
    g_string_append(out, in_full ? "\n" : "");
    g_auto(GStrv) paragraphs = awc_phrase_paragraphs(finding);
    awc_put_paragraph(out, "  ", in_full ? paragraphs[0] : finding->summary);
    if (in_full && paragraphs[1])
        awc_put_paragraph(out, "  ", paragraphs[1]);
    if (finding->reason)
        awc_put_paragraph(out, finding->verdict == AWC_VERDICT_WAIVED ? "  Waived: " : "  ",
                          finding->reason);
    if (in_full && finding->trace->len) {
        g_string_append_c(out, '\n');
        if (awc_finding_is_race(finding) && !style->verbose)
            awc_report_race(out, finding, style);
        else
            awc_report_trace(out, finding->trace, style);
    }
    g_autofree char *listing = awc_phrase_listing(finding);
    if (in_full && listing) {
        g_string_append_c(out, '\n');
        awc_put_block(out, "    ", listing);
    }
    g_string_append(out, in_full ? "\n" : "");
    if (in_full || finding->verdict == AWC_VERDICT_DEVIATES)
        put_advice(out, results, shared, style);
}

static void put_by_itself(GString *out, const awc_results *results,
                          const awc_subject_result *subject, const awc_finding *finding)
{
    awc_placed_finding placed = {0, subject, finding};
    put_finding(out, results, (shared_text){&placed, 1}, &(awc_report_style){0});
    if (finding->verdict == AWC_VERDICT_FAIL && awc_claim_to_offer(subject, finding))
        put_claim(out, "  ", &placed);
    if (finding->verdict == AWC_VERDICT_FAIL)
        put_waiver(out, "  ", &placed);
    g_string_append_c(out, '\n');
}

char *awc_phrase_finding(const awc_results *results, const awc_subject_result *subject,
                         const awc_finding *finding)
{
    GString *out = g_string_new(NULL);
    put_by_itself(out, results, subject, finding);
    return g_strchomp(g_string_free(out, FALSE));
}

char *awc_phrase_own_findings(const awc_results *results, const awc_subject_result *subject,
                              const awc_rule *rule)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *finding = subject->findings->pdata[i];
        if (finding->rule == rule)
            put_by_itself(out, results, subject, finding);
    }
    return out->len ? g_strchomp(g_strdup(out->str)) : NULL;
}

/* Subjects that fail in the same way at the same line are listed above one text. */
static void put_in_full(GString *out, const awc_results *results, const GArray *group,
                        const awc_report_style *style)
{
    put_finding(out, results, (shared_text){(const awc_placed_finding *)group->data, group->len},
                style);
    g_string_append_c(out, '\n');
}

/* A design choice is there on every run, so it gets a heading and a sentence. */
static void put_in_brief(GString *out, const GArray *group, const awc_report_style *style)
{
    const awc_placed_finding *first = (const awc_placed_finding *)group->data;
    const awc_finding *finding = first->finding;
    g_autofree char *verdict = g_ascii_strup(awc_verdict_names[finding->verdict], -1);
    g_autofree char *more =
        group->len > 1 ? g_strdup_printf(" and %u more", group->len - 1) : g_strdup("");
    g_autofree char *others = awc_phrase_others(group);
    awc_put(out, style, awc_ink_of(finding->verdict), "%s", verdict);
    awc_put(out, style, AWC_INK_BOLD, "  %s%s  %s", first->subject->name, more, finding->rule->id);
    if (awc_is_waived_by_baseline(finding)) {
        g_string_append(out, "  (by the baseline)\n");
        return;
    }
    g_string_append_c(out, '\n');
    g_autofree char *text =
        g_strjoin(" ", finding->reason ? finding->reason : finding->summary, others, NULL);
    awc_put_paragraph(out, "  ", text);
}

static void put_findings(GString *out, const awc_results *results, awc_verdict verdict,
                         const awc_report_style *style)
{
    g_autoptr(GPtrArray) groups = awc_group_findings(results, verdict, !style->verbose);
    bool in_full = verdict == AWC_VERDICT_FAIL || style->verbose;
    for (guint i = 0; i < groups->len; i++) {
        if (in_full)
            put_in_full(out, results, groups->pdata[i], style);
        else
            put_in_brief(out, groups->pdata[i], style);
    }
    if (in_full || !groups->len)
        return;
    if (verdict == AWC_VERDICT_DEVIATES)
        g_string_append(out,
                        "--verbose shows each deviation with its line, its trace and its fix.\n");
    g_string_append_c(out, '\n');
}

/* Once for the whole report, with the first failure that each applies to as the example. */
static void put_ways_out(GString *out, const awc_results *results)
{
    g_autoptr(GArray) failures = awc_findings_with(results, AWC_VERDICT_FAIL);
    g_autoptr(GHashTable) claims = g_hash_table_new(g_str_hash, g_str_equal);
    const awc_placed_finding *all = (const awc_placed_finding *)failures->data;
    if (failures->len && all->finding->rule->level == AWC_MUST)
        g_string_append(out, "A \"must\" rule holds for all correct code. A \"should\" rule may be "
                             "dropped on purpose.\n");
    for (guint i = 0; i < failures->len; i++) {
        const char *claim = awc_claim_to_offer(all[i].subject, all[i].finding);
        if (claim && g_hash_table_add(claims, (char *)claim))
            put_claim(out, "", &all[i]);
    }
    if (failures->len) {
        put_waiver(out, "", all);
        g_string_append_c(out, '\n');
    }
}

void awc_report_findings(GString *out, const awc_results *results, const awc_report_style *style)
{
    put_findings(out, results, AWC_VERDICT_FAIL, style);
    put_ways_out(out, results);
    put_findings(out, results, AWC_VERDICT_DEVIATES, style);
    put_findings(out, results, AWC_VERDICT_WAIVED, style);
}

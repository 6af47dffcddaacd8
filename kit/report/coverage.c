#include "report/coverage.h"

#include "report/phrases.h"

typedef struct tally {
    unsigned verdicts[AWC_VERDICT_COUNT];
    unsigned blocked_by[AWC_VERDICT_COUNT]; /* by the verdict of the finding */
    unsigned passes[AWC_SAMPLED + 1];       /* by coverage */
    guint64 schedules;
    unsigned checkers; /* a bit for each that the subjects' hosts have */
    bool has_result[AWC_RULE_COUNT], is_judged[AWC_RULE_COUNT];
} tally;

static tally count_results(const awc_results *results)
{
    tally sum = {0};
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        sum.checkers |= subject->host->checkers;
        for (guint j = 0; j < subject->results->len; j++) {
            const awc_result *result = &g_array_index(subject->results, awc_result, j);
            sum.verdicts[result->verdict]++;
            sum.has_result[result->rule - awc_rules] = true;
            sum.is_judged[result->rule - awc_rules] |=
                result->verdict != AWC_VERDICT_SKIP && result->verdict != AWC_VERDICT_BLOCKED;
            if (result->verdict == AWC_VERDICT_BLOCKED)
                sum.blocked_by[result->finding->verdict]++;
            if (result->verdict == AWC_VERDICT_PASS) {
                sum.passes[result->evidence.coverage]++;
                sum.schedules += result->evidence.schedules;
            }
        }
    }
    return sum;
}

char *awc_phrase_checked(const awc_results *results)
{
    tally sum = count_results(results);
    unsigned rules = 0, subjects = results->subjects->len;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++)
        rules += sum.is_judged[rule];
    if (!rules)
        return NULL;
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u rule%s on %u subject%s.", rules, awc_plural(rules), subjects,
                    awc_plural(subjects));
    const char *separator = " Races that passed: ";
    for (int coverage = AWC_EXHAUSTED; coverage <= AWC_SAMPLED && sum.schedules; coverage++) {
        if (!sum.passes[coverage])
            continue;
        g_string_append_printf(out, "%s%u %s", separator, sum.passes[coverage],
                               awc_coverage_name(coverage));
        separator = ", ";
    }
    if (sum.schedules)
        g_string_append_printf(out, ", in %" G_GUINT64_FORMAT " schedule%s.", sum.schedules,
                               awc_plural(sum.schedules));
    return g_string_free(out, FALSE);
}

static void put_rules_left_out(GString *out, const tally *sum, awc_subject_kind kind)
{
    unsigned left_out = 0, used = 0, usable = 0;
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        unsigned checker = 1U << awc_rules[rule].checker & sum->checkers;
        if (!checker || !(awc_rules[rule].kinds & 1U << kind))
            continue;
        usable |= checker;
        used |= sum->has_result[rule] ? checker : 0;
        left_out += !sum->has_result[rule];
    }
    awc_put_count(out, left_out, "rule", " that the options leave out");
    const char *separator = " (all of ";
    for (int checker = 0; checker < AWC_CHECKER_COUNT; checker++) {
        if (usable & ~used & 1U << checker) {
            g_string_append_printf(out, "%s%s", separator, awc_checker_names[checker]);
            separator = ", ";
        }
    }
    g_string_append(out, usable & ~used ? ")" : "");
}

/* Only a failure says how many rules it blocks, so its share has to be told from the others. */
static void put_blocked(GString *out, const tally *sum)
{
    static const char *const causes[AWC_VERDICT_COUNT] = {
        [AWC_VERDICT_FAIL] = "a failure",
        [AWC_VERDICT_DEVIATES] = "a deviation",
        [AWC_VERDICT_WAIVED] = "a waived finding",
    };
    unsigned total = sum->verdicts[AWC_VERDICT_BLOCKED], told = 0;
    awc_put_count(out, total, "result", " blocked");
    for (int verdict = 0; verdict < AWC_VERDICT_COUNT; verdict++) {
        unsigned share = sum->blocked_by[verdict];
        if (share && share == total)
            g_string_append_printf(out, " by %s", causes[verdict]);
        else if (share)
            g_string_append_printf(out, "%s%u by %s%s", told ? ", " : " (", share, causes[verdict],
                                   told + share == total ? ")" : "");
        told += share;
    }
}

char *awc_phrase_not_checked(const awc_results *results)
{
    tally sum = count_results(results);
    g_autoptr(GPtrArray) open = awc_results_gaps(results, false);
    g_autoptr(GPtrArray) accepted = awc_results_gaps(results, true);
    g_autoptr(GString) out = g_string_new(NULL);
    awc_put_count(out, open->len + accepted->len, "gap", "");
    put_blocked(out, &sum);
    awc_put_count(out, sum.verdicts[AWC_VERDICT_SKIP], "result", " skipped (--verbose says why)");
    put_rules_left_out(out, &sum, results->kind);
    return out->len ? g_strconcat(out->str, ".", NULL) : NULL;
}

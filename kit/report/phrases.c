#include "report/phrases.h"

#include "report/race_story.h"
#include "system/paths.h"
#include "system/shell.h"
#include "verdict/race.h"

enum {
    STRUCT = 1 << AWC_FORM_STRUCT,
    CLASS = 1 << AWC_FORM_CLASS,
    SOURCE = 1 << AWC_FORM_SOURCE,
};

/* "net8.0, netstandard2.0" after `lead`, or nothing if the subject has no framework. */
static void append_frameworks(GString *out, const char *lead, const awc_subject_result *subject)
{
    for (guint i = 0; i < subject->frameworks->len; i++)
        g_string_append_printf(out, "%s%s", i ? ", " : lead,
                               (const char *)subject->frameworks->pdata[i]);
}

char *awc_phrase_subject(const awc_results *results, const awc_subject_result *subject)
{
    GString *out = g_string_new(subject->name);
    for (guint i = 0; i < results->subjects->len && subject->frameworks->len; i++) {
        const awc_subject_result *other = results->subjects->pdata[i];
        if (other != subject && g_str_equal(other->name, subject->name) &&
            g_str_equal(other->target, subject->target)) {
            append_frameworks(out, " (", subject);
            g_string_append_c(out, ')');
            break;
        }
    }
    return g_string_free(out, FALSE);
}

char *awc_phrase_scope(const awc_subject_result *subject, const awc_finding *finding)
{
    GString *out = g_string_new(awc_level_names[finding->rule->level]);
    bool tried_both = (finding->forms_run & (STRUCT | CLASS)) == (STRUCT | CLASS);
    unsigned machines = finding->forms & (STRUCT | CLASS);
    if (tried_both && (machines == STRUCT || machines == CLASS)) {
        awc_form form = machines == STRUCT ? AWC_FORM_STRUCT : AWC_FORM_CLASS;
        g_string_append_printf(out, "; %s state machine only", awc_form_names[form]);
        if (subject->host->builds[form])
            g_string_append_printf(out, ", so %s", subject->host->builds[form]);
    }
    if (finding->forms & SOURCE && subject->role == AWC_ROLE_TASK_TYPE)
        g_string_append(out, machines ? "; also for tasks from a completion source"
                                      : "; for tasks from a completion source");
    append_frameworks(out, "; ", subject);
    return g_string_free(out, FALSE);
}

char *awc_phrase_replay(const awc_results *results, const awc_subject_result *subject,
                        const awc_finding *finding)
{
    if (!finding->replay || !*finding->replay)
        return NULL;
    g_autofree char *operands =
        subject->operands ? g_strdup(subject->operands) : awc_shell_path(subject->target);
    g_autofree char *framework =
        subject->frameworks->len ? awc_shell_word(subject->frameworks->pdata[0]) : NULL;
    g_autofree char *target = g_strjoin(" --framework ", operands, framework, NULL);
    g_autofree char *token = awc_shell_word(finding->replay);
    const char *suffix = results->replay_suffix ? results->replay_suffix : "";
    suffix += strspn(suffix, " ");
    return g_strdup_printf("awaitcheck %s %s --replay %s%s%s",
                           subject->role == AWC_ROLE_SCENARIO ? "explore" : "run", target, token,
                           *suffix ? " " : "", suffix);
}

const char *awc_baseline_command(awc_subject_kind kind)
{
    return kind == AWC_SCENARIOS ? "awaitcheck baseline --explore" : "awaitcheck baseline";
}

const char *awc_coverage_name(awc_coverage coverage)
{
    static const char *const names[] = {"none", "exhausted", "bounded", "sampled"};
    return names[coverage];
}

char *awc_phrase_pitfalls(const char *lead, const awc_finding *finding)
{
    if (!finding->pitfalls || !*finding->pitfalls)
        return g_strdup("");
    g_autofree char *names = g_strjoinv(" ", (char **)finding->pitfalls);
    return g_strconcat(lead, "awaitcheck pitfall ", names, NULL);
}

char *awc_phrase_result(const awc_result *result)
{
    const awc_evidence *evidence = &result->evidence;
    if (result->verdict == AWC_VERDICT_BLOCKED && result->finding)
        return g_strconcat("by ", result->finding->rule->id, result->detail ? "; " : NULL,
                           result->detail, NULL);
    if (result->value && result->detail && *result->detail)
        return g_strdup_printf("%s: %s", result->value, result->detail);
    if (result->value)
        return g_strdup(result->value);
    if (result->verdict == AWC_VERDICT_PASS && evidence->coverage != AWC_COVERAGE_NONE)
        return g_strdup_printf("%s, %" G_GUINT64_FORMAT " schedule%s%s%s",
                               awc_coverage_name(evidence->coverage), evidence->schedules,
                               awc_plural(evidence->schedules), *evidence->note ? "; " : "",
                               evidence->note);
    if (result->finding)
        return g_strdup(result->finding->summary);
    return g_strdup(result->detail ? result->detail : "");
}

char *awc_phrase_counts(const awc_subject_result *subject)
{
    static const char *const words[AWC_VERDICT_COUNT][2] = {
        [AWC_VERDICT_PASS] = {"passed", "passed"},
        [AWC_VERDICT_FAIL] = {"failed", "failed"},
        [AWC_VERDICT_DEVIATES] = {"deviation", "deviations"},
        [AWC_VERDICT_WAIVED] = {"waived", "waived"},
        [AWC_VERDICT_BLOCKED] = {"blocked", "blocked"},
        [AWC_VERDICT_SKIP] = {"skipped", "skipped"},
        [AWC_VERDICT_TRAIT] = {"trait", "traits"},
    };
    unsigned counts[AWC_VERDICT_COUNT] = {0};
    for (guint i = 0; i < subject->results->len; i++)
        counts[g_array_index(subject->results, awc_result, i).verdict]++;
    GString *out = g_string_new(NULL);
    for (int verdict = 0; verdict < AWC_VERDICT_COUNT; verdict++) {
        if (counts[verdict])
            g_string_append_printf(out, "%s%u %s", out->len ? ", " : "", counts[verdict],
                                   words[verdict][counts[verdict] != 1]);
    }
    if (!out->len)
        g_string_append(out, "no rule ran");
    if (subject->fire_and_forget_reason)
        g_string_append_printf(out, "; fire-and-forget, because %s",
                               subject->fire_and_forget_reason);
    append_frameworks(out, "; ", subject);
    return g_string_free(out, FALSE);
}

char *awc_phrase_gap(const awc_gap *gap)
{
    return gap->subject ? g_strconcat(gap->subject, ": ", gap->text, NULL) : g_strdup(gap->text);
}

void awc_put_count(GString *out, size_t count, const char *noun, const char *rest)
{
    if (count)
        g_string_append_printf(out, "%s%zu %s%s%s", out->len ? "; " : "", count, noun,
                               awc_plural(count), rest);
}

char *awc_phrase_outcome(const awc_results *results)
{
    unsigned total = results->subjects->len;
    unsigned failed = 0, passed = 0;
    unsigned findings[AWC_VERDICT_COUNT] = {0};
    for (guint i = 0; i < total; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        failed += subject->verdict == AWC_SUBJECT_FAIL;
        passed += subject->verdict == AWC_SUBJECT_PASS;
        for (guint j = 0; j < subject->findings->len; j++)
            findings[((const awc_finding *)subject->findings->pdata[j])->verdict]++;
    }
    GString *out = g_string_new(NULL);
    unsigned failures = findings[AWC_VERDICT_FAIL];
    if (failures)
        g_string_printf(out, "Failed: %u failure%s in %u of %u subject%s", failures,
                        awc_plural(failures), failed, total, awc_plural(total));
    else if (results->exit_status == 0)
        g_string_printf(out, "Passed: %u subject%s", passed, awc_plural(passed));
    else if (results->exit_status == 2)
        g_string_assign(out, "Incomplete: a target could not be loaded");
    else
        g_string_assign(out, total ? "Incomplete: nothing failed, but not everything was checked"
                                   : "Incomplete: nothing was checked");
    g_autoptr(GPtrArray) open = awc_results_gaps(results, false);
    g_autoptr(GPtrArray) accepted = awc_results_gaps(results, true);
    awc_put_count(out, open->len, "gap", "");
    awc_put_count(out, findings[AWC_VERDICT_DEVIATES], "deviation", ", which --strict would fail");
    if (findings[AWC_VERDICT_WAIVED])
        g_string_append_printf(out, "; %u waived", findings[AWC_VERDICT_WAIVED]);
    awc_put_count(out, accepted->len, "accepted gap", "");
    return g_string_free(g_string_append_c(out, '.'), FALSE);
}

static char *phrase_location(const awc_location *location, char *(*name_file)(const char *path))
{
    if (!*location->file)
        return g_strdup("");
    g_autofree char *name = name_file(location->file);
    return location->line > 0 ? g_strdup_printf("%s:%d", name, location->line)
                              : g_steal_pointer(&name);
}

char *awc_phrase_line(const awc_location *location)
{
    return phrase_location(location, g_path_get_basename);
}

char *awc_phrase_place(const awc_location *location)
{
    return phrase_location(location, awc_path_from_here);
}

const char *awc_place_lead(const awc_finding *finding)
{
    if (!*finding->location.file)
        return "declared at";
    return finding->is_at_member ? "in the member that starts at" : "at";
}

char *awc_phrase_replayed_rule(const awc_finding *finding)
{
    if (finding->shown_by == finding->rule)
        return NULL;
    return g_strdup_printf("It showed in the case of %s, so the replay names that rule.",
                           finding->shown_by->id);
}

char *awc_phrase_listing(const awc_finding *finding)
{
    const char *listing = finding->listing;
    if (!listing || !*listing)
        return NULL;
    bool is_bare_stack = g_str_has_prefix(listing + strspn(listing, " "), "at ");
    return g_strconcat(is_bare_stack ? "The exception's stack:\n" : "", listing, NULL);
}

char **awc_phrase_paragraphs(const awc_finding *finding)
{
    static const char lead[] = "Deadlock: ";
    char **paragraphs = g_new0(char *, 3);
    g_autofree char *story = awc_race_story(finding);
    /* The story has the user's own lines, and the summary may name the insides of a framework. */
    if (awc_race_of(finding).shape == AWC_RACE_DEADLOCK &&
        g_str_has_prefix(finding->summary, lead)) {
        paragraphs[0] = g_strconcat("Deadlock. ", story, NULL);
        paragraphs[1] = g_strconcat("In detail: ", finding->summary + strlen(lead), NULL);
    } else {
        paragraphs[0] = g_strdup(finding->summary);
        paragraphs[1] = g_steal_pointer(&story);
    }
    return paragraphs;
}

char *awc_phrase_summary(const awc_finding *finding)
{
    g_auto(GStrv) paragraphs = awc_phrase_paragraphs(finding);
    return g_strjoinv(" ", paragraphs);
}

#include "config/config.h"
#include "report/phrases.h"
#include "report/terminal.h"
#include "sample.h"

static char *sample_text(const char *text)
{
    return render(awc_report_text, sample_results(text));
}

static unsigned count_of(const char *text, const char *words)
{
    return g_strv_length(g_strsplit(text, words, -1)) - 1;
}

Test(text, draws_a_column_for_each_copy)
{
    char *text = sample_text("odd");
    cr_expect(g_str_has_prefix(text, "FAIL  Acme.Job<T>  task-exists-before-copy  (must; struct "
                                     "state machine only, so Release builds)\n"));
    expect_words(text, "    copy on the stack            copy on the heap\n"
                       "    Start  [state -1]\n"
                       "    Await  [state 0] ──copy────►\n"
                       "    · the operation finishes\n"
                       "                                 SetResult(1)  [state -2]\n"
                       "    State -1 is running, -2 is finished,");
    expect_words(text, "1 more rule is blocked by this.");
}

Test(text, draws_a_column_for_each_thread)
{
    expect_words(sample_text("odd"), "    thread 1             thread 2\n"
                                     "    read 0  [job.c:12]\n"
                                     "                         ► preempts\n"
                                     "                         write 1  [job.c:30]\n");
}

Test(text, ends_with_the_summary)
{
    char *text = sample_text("odd");
    expect_words(
        text, "Checked: 7 rules on 2 subjects. Races that passed: 1 bounded, in 120 schedules.\n");
    expect_words(text, "Not checked: 3 gaps; 1 result blocked by a failure; 1 result skipped");
    expect_words(text, "explore)");
    cr_expect(g_str_has_suffix(text, "Failed: 3 failures in 2 of 2 subjects; 2 gaps; 1 deviation, "
                                     "which --strict would fail; 1 waived; 1 accepted gap.\n"));
}

Test(text, the_summary_says_what_blocks_how_many_rules)
{
    awc_results *results = sample_results("odd");
    awc_subject_result *subject = results->subjects->pdata[0];
    awc_result blocked = {.rule = &awc_rules[AWC_RULE_second_read],
                          .verdict = AWC_VERDICT_BLOCKED,
                          .finding = sample_finding(results, 0, 2)};
    g_array_append_val(subject->results, blocked);
    g_array_append_val(subject->results, blocked);
    expect_words(render(awc_report_text, results),
                 "3 results blocked (1 by a failure, 2 by a deviation);");
}

Test(text, a_shared_text_counts_the_blocked_rules_of_all_its_subjects)
{
    awc_results *results = sample_results("odd");
    sample_finding(results, 0, 1)->blocked_count = 7;
    *sample_finding(results, 1, 0) = *sample_finding(results, 0, 1);
    expect_words(render(awc_report_text, results),
                 "14 more rules are blocked by this, in the 2 subjects together.");
}

Test(text, says_why_a_replay_names_another_rule)
{
    awc_results *results = sample_results("odd");
    expect_no_words(render(awc_report_text, results), "the replay names");
    sample_finding(results, 0, 0)->shown_by = &awc_rules[AWC_RULE_locals_survive];
    expect_words(render(awc_report_text, results),
                 "the case of locals-survive, so the replay names that rule.\n  Replay: ");
}

Test(text, a_place_that_is_not_the_line_at_fault_says_what_it_is)
{
    awc_results *results = sample_results("odd");
    awc_finding *finding = sample_finding(results, 0, 0);
    ((awc_subject_result *)results->subjects->pdata[0])->location = (awc_location){"/job.c", 3};
    expect_words(render(awc_report_text, results), "\n  declared at /job.c:3\n");
    finding->location = (awc_location){"/job.c", 9};
    expect_words(render(awc_report_text, results), "\n  at /job.c:9\n");
    finding->is_at_member = true;
    expect_words(render(awc_report_text, results), "\n  in the member that starts at /job.c:9\n");
}

Test(text, a_bare_stack_gets_a_heading)
{
    expect_words(sample_text("at Job.Run"), "    The exception's stack:\n    at Job.Run\n");
    expect_no_words(sample_text("It crashed\n at run"), "The exception's stack");
}

Test(text, one_thread_is_not_suggested_for_code_with_locks_or_atomics)
{
    static const struct {
        awc_memory_use memory;
        bool is_offered;
    } rows[] = {
        {{.use = AWC_USE_WRITE}, true},
        {{.use = AWC_USE_WRITE, .is_atomic_write = true}, false},
        {{.use = AWC_USE_LOCK}, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        awc_results *results = sample_results("odd");
        sample_event(sample_finding(results, 0, 0), (awc_event){.memory = rows[i].memory});
        cr_expect_eq(count_of(render(awc_report_text, results), "claims: ["), rows[i].is_offered,
                     "row %zu", i);
        cr_expect_eq(count_of(render(awc_report_html, results), "lifts this rule"),
                     rows[i].is_offered, "row %zu", i);
    }
}

Test(text, must_rules_come_first_whatever_their_subject)
{
    char *text = sample_text("odd");
    cr_expect_lt(strstr(text, "odd  locals-survive"), strstr(text, "no-lock-around-continuation"));
}

Test(text, names_a_machine_only_if_the_other_was_tried)
{
    awc_results *results = sample_results("odd");
    sample_finding(results, 0, 0)->forms_run = 1 << AWC_FORM_STRUCT;
    char *text = render(awc_report_text, results);
    expect_no_words(text, "state machine only");
    expect_words(text, "(must; also for tasks from a completion source)");
}

Test(text, a_long_trace_keeps_its_ends_and_its_switches)
{
    awc_results *results = sample_results("odd");
    awc_finding *race = sample_finding(results, 0, 1);
    for (int i = 0; i < 300; i++) {
        awc_event event = {i == 150 ? AWC_EVENT_SWITCH : AWC_EVENT_ACCESS, i < 150 ? 2 : 1};
        g_snprintf(event.text, sizeof event.text, "step %d;", i);
        sample_event(race, event);
    }
    char *text = render(awc_report_text, results);
    const char *kept[] = {"read 0", "step 149;", "► step 150;", "step 299;", " more steps ..."};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        expect_words(text, kept[i]);
    expect_no_words(text, "step 100;");

    g_autoptr(GString) whole = g_string_new(NULL);
    awc_report_trace(whole, race->trace, &(awc_report_style){.verbose = true});
    expect_words(whole->str, "step 100;");
}

Test(text, the_printed_settings_load_and_apply)
{
    awc_results *results = sample_results(AWKWARD);
    char *both = g_strconcat(
        render(awc_report_text, results),
        awc_phrase_finding(results, results->subjects->pdata[1], sample_finding(results, 1, 0)),
        NULL);
    g_auto(GStrv) lines = g_strsplit(both, "\n", -1);
    int claims = 0;
    int waivers = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "    subjects: {"))
            continue;
        awc_config *config = awc_config_parse("pasted", g_string_new(*line), NULL);
        cr_assert_not_null(config, "%s", *line);
        claims += awc_config_claims(config, "Acme.Job<T>", "single-threaded");
        waivers += awc_config_waiver(config, AWKWARD, "locals-survive") != NULL;
    }
    cr_expect_eq(claims, 1);
    cr_expect_eq(waivers, 1);
}

Test(text, the_replay_command_survives_a_shell)
{
    awc_results *results = sample_results("-a $b's \"c\".so");
    results->replay_suffix = "--strict";
    char *command =
        awc_phrase_replay(results, results->subjects->pdata[1], sample_finding(results, 1, 0));
    g_auto(GStrv) words = NULL;
    cr_assert(g_shell_parse_argv(command, NULL, &words, NULL));
    cr_expect_str_eq(g_strjoinv("|", words),
                     "awaitcheck|run|./-a $b's \"c\".so|--replay|1s.13|--strict");
}

Test(text, a_subject_cannot_drive_the_terminal)
{
    char *text = sample_text(AWKWARD "\xe2\x80\xae");
    cr_expect_null(strpbrk(text, "\033\r"));
    expect_no_words(text, "\xe2\x80\xae");
    expect_words(text, "\\x1b[31m");
}

Test(text, wrapping_keeps_the_text_and_the_width)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *pieces[] = {"a", "word", " ", " ", "\n", "é", "漢"};
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 0, 60); i > 0; i--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        size_t width = g_rand_int_range(random, 2, 30);
        g_auto(GStrv) lines = awc_text_wrap(text->str, width, true);
        g_autoptr(GString) joined = g_string_new(NULL);
        for (char **line = lines; *line; line++) {
            cr_assert_leq(awc_text_width(*line), width);
            g_string_append(joined, *line);
        }
        g_string_replace(joined, " ", "", 0);
        g_string_replace(text, " ", "", 0);
        g_string_replace(text, "\n", "", 0);
        cr_assert_str_eq(joined->str, text->str);
    }
}

Test(text, a_deviation_of_several_subjects_is_said_once)
{
    awc_results *results = sample_results("Acme.Job");
    awc_finding *second = sample_finding(results, 1, 0);
    *second = *sample_finding(results, 0, 2);
    second->summary = "In other words.";
    char *text = render(awc_report_text, results);
    expect_words(text, "DEVIATES  Acme.Job<T> and 1 more  late-subscriber-is-queued\n"
                       "  Ran inline. Also in Job.\n--verbose shows");
    expect_words(text, "WAIVED  Acme.Job<T>  start-is-eager\n  Cold on purpose.\n");
}

Test(text, waivers_share_a_line_only_with_their_reason)
{
    awc_results *results = sample_results("odd");
    awc_finding *first = sample_finding(results, 0, 3), *second = sample_finding(results, 1, 0);
    *second = *first;
    second->reason = AWC_BASELINE_REASON "Cold.";
    expect_words(render(awc_report_text, results),
                 "WAIVED  odd  start-is-eager  (by the baseline)\n");
    first->reason = AWC_BASELINE_REASON "Lazy.";
    expect_words(render(awc_report_text, results),
                 "Acme.Job<T> and 1 more  start-is-eager  (by the baseline)\n");
}

Test(text, failures_share_a_text_only_at_one_line_and_a_waiver_is_shown_once)
{
    awc_results *results = sample_results("odd");
    awc_finding *second = sample_finding(results, 1, 0);
    *second = *sample_finding(results, 0, 1);
    cr_expect_eq(count_of(render(awc_report_text, results), "The subscriber never ran."), 1);
    second->location.line++;
    char *text = render(awc_report_text, results);
    cr_expect_eq(count_of(text, "The subscriber never ran."), 2);
    cr_expect_eq(count_of(text, "waive: {"), 1);
    cr_expect_eq(count_of(text, "claims: ["), 1);
}

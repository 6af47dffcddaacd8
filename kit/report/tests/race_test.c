/* From a schedule to its sentences, its steps, the line at fault and the advice. */
#include "report/phrases.h"
#include "report/terminal.h"
#include "sample.h"
#include "verdict/blame.h"

#define THIS_FILE AWC_SOURCE_DIR "/kit/report/tests/race_test.c"

enum {
    STATE = 8,
    VALUE = 16,
    LOCK = 24,
    NOISE = 1000,
};

static awc_event access_at(int line, uint8_t thread, awc_use use, uint64_t address)
{
    awc_event event = {AWC_EVENT_ACCESS, thread, .location = {"/src/job.c", line},
                       .memory = {address, address + 1, use}};
    g_snprintf(event.text, sizeof event.text, "access of line %d", line);
    return event;
}

static awc_event preemption(awc_event next, uint8_t by)
{
    return (awc_event){AWC_EVENT_SWITCH,      by,
                       .text = "preempted",   .location = next.location,
                       .memory = next.memory, .stopped_thread = next.thread,
                       .preempts = true};
}

static awc_event failing(awc_event event)
{
    event.is_failure = true;
    return event;
}

static awc_event stale(awc_event event)
{
    event.is_of_stale_load = true;
    return event;
}

static const char *summary = "It went wrong.";

static char *report_under(int rule, awc_location failure, const awc_event *events, size_t count)
{
    awc_results *results = sample_results("odd");
    awc_subject_result *subject = results->subjects->pdata[0];
    awc_finding *race = awc_subject_add_finding(subject, &awc_rules[rule]);
    race->location = failure;
    race->verdict = AWC_VERDICT_FAIL;
    race->summary = g_strdup(summary);
    g_array_append_vals(race->trace, events, (guint)count);
    awc_assign_blame(race, (awc_location[AWC_MAX_MEMBERS]){0});
    return awc_phrase_finding(results, subject, race);
}

static char *report_of(const awc_event *events, size_t count)
{
    return report_under(AWC_RULE_finish_races_reuse, (awc_location){0}, events, count);
}

#define REPORT_OF(...)                                                                             \
    report_of((awc_event[]){__VA_ARGS__}, sizeof((awc_event[]){__VA_ARGS__}) / sizeof(awc_event))

static char *unwrapped(const char *text)
{
    return g_regex_replace_literal(g_regex_new("\\s+", 0, 0, NULL), text, -1, 0, " ", 0, NULL);
}

Test(race, a_check_that_a_preemption_outdates)
{
    awc_event store = access_at(12, 1, AWC_USE_WRITE, STATE);
    char *text = REPORT_OF(access_at(10, 1, AWC_USE_READ, STATE), preemption(store, 2),
                           access_at(30, 2, AWC_USE_WRITE, STATE),
                           access_at(31, 2, AWC_USE_WRITE, VALUE), store);
    expect_words(text, "\n  at /src/job.c:12\n");
    expect_words(unwrapped(text), "Thread 1 read a variable at job.c:10, and was then preempted. "
                                  "Meanwhile thread 2 wrote it at job.c:30. Thread 1 went on, and "
                                  "wrote it at job.c:12.");
    expect_words(text, "    thread 1  access of line 10  [job.c:10]\n"
                       "              ► preempted  [job.c:12]\n"
                       "    thread 2  access of line 30  [job.c:30]\n"
                       "    thread 1  access of line 12  [job.c:12]\n"
                       "    --verbose shows all 5 steps\n");
    expect_words(text, "Fix: If ");
}

Test(race, a_store_that_never_came)
{
    char *text = REPORT_OF(access_at(10, 1, AWC_USE_WRITE, STATE),
                           preemption(access_at(11, 1, AWC_USE_WRITE, VALUE), 2),
                           access_at(30, 2, AWC_USE_READ, VALUE));
    expect_words(text, "\n  at /src/job.c:11\n");
    expect_words(unwrapped(text), "Meanwhile thread 2 read another variable at job.c:30. Thread 1 "
                                  "had yet to take its next step at job.c:11.");
}

Test(race, a_stale_load_gets_advice_on_memory_order_and_not_the_rules)
{
    char *text = REPORT_OF(access_at(10, 1, AWC_USE_WRITE, VALUE),
                           stale(access_at(30, 2, AWC_USE_READ, VALUE)));
    expect_words(text, "\n  at /src/job.c:30\n");
    expect_words(unwrapped(text), "thread 2 read it at job.c:30, and still saw an older value");
    expect_words(text, "Fix: Order the memory.");
    expect_no_words(text, "completing thread");
    expect_no_words(text, "Example:");
}

Test(race, a_data_race_is_placed_at_the_side_of_the_handover_that_is_too_weak)
{
    awc_event events[] = {
        access_at(10, 1, AWC_USE_WRITE, VALUE), access_at(11, 1, AWC_USE_WRITE, STATE),
        access_at(30, 2, AWC_USE_READ, STATE), failing(access_at(31, 2, AWC_USE_READ, VALUE))};
    events[3].is_data_race = true;
    expect_words(report_of(events, 4), "\n  at /src/job.c:31\n");
    events[2].memory.lacks_acquire = true;
    expect_words(report_of(events, 4), "\n  at /src/job.c:30\n");
    events[1].memory.lacks_release = true;
    expect_words(report_of(events, 4), "\n  at /src/job.c:11\n");
    expect_words(unwrapped(report_of(events, 4)),
                 "The atomic write at job.c:11 comes between the two, but without release order.");
}

Test(race, what_a_lock_guards_is_blamed_before_the_lock)
{
    awc_event lock = access_at(12, 1, AWC_USE_LOCK, LOCK);
    char *text =
        REPORT_OF(access_at(10, 1, AWC_USE_READ, STATE), preemption(lock, 2),
                  access_at(30, 2, AWC_USE_READ, VALUE), access_at(31, 2, AWC_USE_UNLOCK, LOCK),
                  lock, access_at(13, 1, AWC_USE_WRITE, VALUE));
    expect_words(text, "\n  at /src/job.c:13\n");
}

Test(race, a_deadlock_names_where_each_lock_was_taken)
{
    char *text = REPORT_OF(access_at(10, 2, AWC_USE_LOCK, LOCK),
                           failing(access_at(31, 1, AWC_USE_LOCK, LOCK)));
    expect_words(unwrapped(text),
                 "Thread 1 waits at job.c:31 for the lock that thread 2 took at job.c:10.");
    expect_words(text, "Fix: Take locks in the same order");
}

Test(race, a_deadlock_is_placed_where_the_holder_of_the_lock_waits_for_something_else)
{
    char *text =
        REPORT_OF(failing(access_at(12, 2, AWC_USE_NONE, 0)), access_at(10, 2, AWC_USE_LOCK, LOCK),
                  failing(access_at(31, 1, AWC_USE_LOCK, LOCK)));
    expect_words(text, "\n  at /src/job.c:12\n");
    expect_words(unwrapped(text), "Thread 2 keeps that lock while it waits at job.c:12.");
}

Test(race, a_deadlock_opens_with_the_users_lines)
{
    summary = "Deadlock: thread 2 spins, in Framework.Wait.";
    char *text = REPORT_OF(access_at(10, 2, AWC_USE_LOCK, LOCK),
                           failing(access_at(31, 1, AWC_USE_LOCK, LOCK)));
    expect_words(unwrapped(text),
                 "Deadlock. Thread 1 waits at job.c:31 for the lock that thread 2 "
                 "took at job.c:10. In detail: thread 2 spins, in Framework.Wait.");
}

Test(race, it_stands_only_for_the_very_thing_that_was_named)
{
    static const struct {
        awc_memory_use first, second;
        const char *words;
    } rows[] = {
        {{8, 9, AWC_USE_UNLOCK}, {8, 9, AWC_USE_LOCK}, "took it at"},
        {{8, 9, AWC_USE_UNLOCK}, {8, 9, AWC_USE_WRITE}, "wrote the object that has that lock at"},
        {{8, 9, AWC_USE_UNLOCK}, {0, 64, AWC_USE_WRITE}, "wrote the object that has that lock at"},
        {{0, 64, AWC_USE_WRITE}, {8, 9, AWC_USE_LOCK}, "took a lock in that memory at"},
        {{8, 12, AWC_USE_READ}, {0, 64, AWC_USE_WRITE}, "wrote the memory that holds it at"},
        {{0, 64, AWC_USE_WRITE}, {8, 12, AWC_USE_READ}, "read the same memory at"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        awc_event events[] = {access_at(10, 1, AWC_USE_NONE, 0), access_at(30, 2, AWC_USE_NONE, 0)};
        events[0].memory = rows[i].first;
        events[1].memory = rows[i].second;
        expect_words(unwrapped(report_of(events, 2)), rows[i].words);
    }
}

Test(race, only_a_decrement_gets_advice_on_reference_counts)
{
    awc_event events[] = {
        access_at(10, 1, AWC_USE_WRITE, VALUE), access_at(11, 1, AWC_USE_WRITE, STATE),
        access_at(30, 2, AWC_USE_WRITE, STATE), failing(access_at(31, 2, AWC_USE_WRITE, VALUE))};
    events[2].memory.lacks_acquire = events[3].is_data_race = true;
    char *text = report_under(AWC_RULE_no_data_race, (awc_location){0}, events, 4);
    expect_words(text, "The atomic read-modify-write at job.c:30");
    expect_no_words(unwrapped(text), "reference count");
    g_strlcpy(events[2].text, "fetch_sub block1: 1 -> 0 (release)", sizeof events[2].text);
    expect_words(report_under(AWC_RULE_no_data_race, (awc_location){0}, events, 4),
                 "reference count");
}

Test(race, a_weak_swap_that_fails_has_its_own_line_and_advice)
{
    awc_event swap = access_at(30, 2, AWC_USE_WRITE, STATE);
    swap.fails_spuriously = true;
    char *text = REPORT_OF(access_at(10, 1, AWC_USE_WRITE, STATE), swap,
                           access_at(31, 2, AWC_USE_READ, STATE));
    expect_words(text, "\n  at /src/job.c:30\n");
    expect_words(text, "Fix: Use the strong compare-and-swap");
}

Test(race, a_handover_that_is_too_weak_may_be_on_the_thread_that_started_the_victims)
{
    awc_event events[] = {
        access_at(10, 1, AWC_USE_WRITE, VALUE), access_at(11, 1, AWC_USE_WRITE, STATE),
        access_at(20, 2, AWC_USE_READ, STATE), failing(access_at(31, 3, AWC_USE_READ, VALUE))};
    events[2].memory.lacks_acquire = events[3].is_data_race = true;
    expect_words(report_of(events, 4), "\n  at /src/job.c:20\n");
    expect_words(report_of(events, 4), "The atomic read at job.c:20");
}

Test(race, a_write_that_comes_too_soon_is_shown_with_the_read_that_believed_it)
{
    awc_event store = access_at(11, 1, AWC_USE_WRITE, VALUE);
    char *text = REPORT_OF(access_at(10, 1, AWC_USE_WRITE, STATE), preemption(store, 2),
                           access_at(30, 2, AWC_USE_READ, STATE),
                           (awc_event){.thread = 2, .text = "the status is faulted"},
                           access_at(31, 2, AWC_USE_WRITE, VALUE),
                           (awc_event){.thread = 2, .text = "the task is read"}, store);
    expect_words(unwrapped(text), "thread 2 read it at job.c:30, and then wrote another variable");
    expect_words(text, "the status is faulted");
}

Test(race, a_leak_is_placed_at_the_race_and_an_invalid_access_at_itself)
{
    awc_event store = access_at(12, 1, AWC_USE_WRITE, STATE);
    const awc_event events[] = {access_at(10, 1, AWC_USE_READ, STATE),  preemption(store, 2),
                                access_at(30, 2, AWC_USE_WRITE, STATE), store,
                                access_at(13, 1, AWC_USE_READ, VALUE),  {.text = "a later call"}};
    const int rule = AWC_RULE_races_are_memory_safe;
    char *leak = report_under(rule, (awc_location){"/src/job.c", 5}, events, G_N_ELEMENTS(events));
    expect_words(leak, "\n  at /src/job.c:12\n");
    expect_no_words(leak, "a later call");
    expect_words(report_under(rule, events[4].location, events, G_N_ELEMENTS(events)),
                 "\n  at /src/job.c:13\n");
}

Test(race, a_long_schedule_fits_twenty_lines_of_the_page)
{
    const int quoted_line = __LINE__; /* This comment is found in the report. */
    awc_event events[300], store = access_at(quoted_line, 1, AWC_USE_WRITE, STATE);
    g_strlcpy(store.location.file, THIS_FILE, sizeof store.location.file);
    for (int i = 0; i < 300; i++)
        events[i] = access_at(NOISE + i, i < 100 ? 1 : 2, AWC_USE_WRITE, i % 2 ? STATE : NOISE + i);
    events[100] = preemption(store, 2);
    events[299] = store;
    char *text = report_of(events, G_N_ELEMENTS(events));
    expect_words(unwrapped(text), "/* This comment is found in the report. */");
    expect_no_words(text, "line 1200");

    g_auto(GStrv) parts = g_strsplit(text, "\n\n", -1);
    g_auto(GStrv) lines = g_strsplit(parts[2], "\n", -1);
    cr_expect_eq(g_strv_length(lines), 20);
    for (char **line = lines; *line; line++)
        cr_expect_leq(awc_text_width(*line), AWC_TEXT_WIDTH);
}

Test(race, text_that_fills_its_buffer_ends_after_a_whole_word)
{
    char text[24];
    g_strlcpy(text, "thrown to the code that called", sizeof text);
    awc_end_at_word(text, sizeof text);
    cr_expect_str_eq(text, "thrown to the code ...");
    awc_end_at_word(text, sizeof text);
    cr_expect_str_eq(text, "thrown to the code ...");
}

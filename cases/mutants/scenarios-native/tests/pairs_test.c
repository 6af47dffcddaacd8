#include "testing/assertions.h"

typedef struct defect {
    const char *name, *rule, *text;
} defect;

/* Every scenario that is not listed has to pass. */
static void expect_only(cli_result run, const defect *defects)
{
    for (const defect *each = defects; each->name; each++) {
        json_t *subject = report_subject(run, each->name);
        char *report = json_dumps(each->rule ? subject_finding(subject, each->rule)
                                             : json_object_get(subject, "gaps"),
                                  0);
        cr_expect(report && strstr(report, each->text), "%s: %s", each->name,
                  json_dumps(subject, 0));
    }
    size_t index = 0;
    json_t *subject = NULL;
    json_array_foreach(report_subjects(run), index, subject)
    {
        const defect *listed = defects;
        while (listed->name && !g_str_equal(listed->name, member_text(subject, "name")))
            listed++;
        cr_expect(listed->name || g_str_equal(member_text(subject, "verdict"), "pass"), "%s",
                  json_dumps(subject, 0));
    }
}

#define FAILS "scenario-passes"

Test(scenarios, in_c)
{
    expect_only(EXPLORE_JSON(POSIX, "--checkers", "explore,tsan"),
                (defect[]){{"lost_update", FAILS, "count == 2"},
                           {"lock_order", FAILS, "waits for a lock that thread 1 holds"},
                           {"relaxed_publication", "no-data-race", "posix.c:"},
                           {"address_returns", FAILS, "again"},
                           {"timeout_races_reply", FAILS, "its time is up"},
                           {"rings_before_posting", FAILS, "call poll"},
                           {"spins_and_then_blocks", FAILS, "Deadlock"},
                           {"frees_before_joining", FAILS, "had freed it"},
                           {"strlen_races_a_writer", FAILS, "strlen"},
                           {"strcmp_races_a_writer", FAILS, "strcmp"},
                           {"strchr_races_a_writer", FAILS, "strchr"},
                           {"memchr_races_a_writer", FAILS, "memchr"},
                           {"destroys_under_signaller", "no-data-race", "posix.c:"},
                           {"destroys_a_c11_mutex", "no-data-race", "posix.c:"},
                           {"destroys_a_spin_lock", "no-data-race", "posix.c:"},
                           {"destroys_a_read_write_lock", "no-data-race", "posix.c:"},
                           {"one_barrier_short", FAILS, "count == 2"},
                           {"opens_a_file", NULL, "it calls fopen"},
                           {NULL}});
}

Test(scenarios, under_valgrind)
{
    expect_only(EXPLORE_JSON(POSIX, "--test", "loser_leaks*"),
                (defect[]){{"loser_leaks", "races-are-memory-safe", "was never freed"}, {NULL}});
}

Test(scenarios, a_token_replays_a_reused_address)
{
    json_t *found = subject_finding(
        report_subject(EXPLORE_JSON(POSIX, "--test", "address_returns"), NULL), FAILS);
    cli_result again = EXPLORE_JSON(POSIX, "--replay", member_text(found, "replay"));
    cr_expect(
        json_equal(json_object_get(found, "trace"),
                   json_object_get(subject_finding(report_subject(again, NULL), FAILS), "trace")));
}

static void expect_cxx_defects(const char *compiler, bool wait_has_no_timeout)
{
    g_setenv("CXX", compiler, TRUE);
    expect_only(
        EXPLORE_JSON(HERE "/standard_library.cpp", "--checkers", "explore,tsan"),
        (defect[]){{"waits_without_predicate", FAILS, "for no reason"},
                   {"constructs_twice", FAILS, "constructions == 1"},
                   {"completes_twice", FAILS, "std::terminate"},
                   {"throws_in_some_orders", FAILS, "not open yet"},
                   {wait_has_no_timeout ? "notifies_before_storing" : NULL, FAILS, "futex wait"},
                   {NULL}});
}

Test(scenarios, with_libstdcxx)
{
    expect_cxx_defects("g++", true);
}

/* Its atomic::wait looks again every two seconds, so a lost wake-up is only slow. */
Test(scenarios, with_libcxx)
{
    expect_cxx_defects("clang++ -stdlib=libc++", false);
}

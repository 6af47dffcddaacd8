#include "expected.h"

#define HERE AWC_SOURCE_DIR "/cases/mutants/coroutines/"
#define STARTER AWC_BUILD_DIR "/share/awaitcheck/starter-cpp/"
#define FLAT_STACK "synchronous-awaits-use-flat-stack"

static void expect_only_exhausted_races(json_t *subject)
{
    json_t *results = json_object_get(subject, "results");
    unsigned races = 0;
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        const char *coverage = member_text(json_object_get(result, "evidence"), "coverage");
        races += *coverage != '\0';
        cr_expect(!*coverage || g_str_equal(coverage, "exhausted"), "%s: %s is %s",
                  member_text(subject, "name"), member_text(result, "rule"), coverage);
    }
    cr_expect_geq(races, 8);
    cr_expect_str_eq(member_text(subject, "verdict"), "pass");
}

static void expect_own_names_and_lines(cli_result run)
{
    cr_expect_null(strstr(run.out, "_ZN"), "a mangled name: %.200s", strstr(run.out, "_ZN"));
    cr_expect_null(strstr(run.out, "/c++/"), "a standard header: %.200s", strstr(run.out, "/c++/"));
    cr_expect_not_null(strstr(run.out, "&awaitcheck::detail::"));
}

Test(coroutine_mutants, each_gives_its_one_finding)
{
    static const char *const twins[] = {"lazy<T>", "lazy<void>", "eager<T>", "eager<void>",
                                        "shared<T>"};

    cli_result run = CLI_JSON(HERE "mutants.cpp", "--checkers", "rules,explore,tsan");

    EXPECT_MUTANTS("coroutines", run, CLI_JSON(HERE "misfits.cpp", "--checkers", "rules"));
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++)
        expect_only_exhausted_races(report_subject(run, twins[i]));
    expect_own_names_and_lines(run);
    static const char *const places[][3] = {
        {"slices_exception", "same-exception-object", "make_exception_ptr"},
        {"keeps_unstarted_frame", "unstarted-task-is-destroyed", "~lazy"},
        {"move_keeps_handle", "moved-task-works", "lazy(lazy &&"},
        {"ignores_finished_task", "late-subscriber-runs", "await_suspend"},
        {"wait_loses_exception", "sync-wait-gives-the-outcome", "wait("},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        expect_placed_at(subject_finding(report_subject(run, places[i][0]), places[i][1]),
                         places[i][2]);
}

Test(coroutine_types, results_that_do_not_compile_are_left_out)
{
    test_file("awaitcheck.yaml", "subjects: {\"plain<T>\": {claims: [single-threaded]}}\n");

    cli_result run = CLI_JSON(HERE "plain.cpp", "--checkers", "rules");

    assert_status(run, 0);
    json_t *subject = report_subject(run, NULL);
    cr_expect_str_eq(verdict_of(subject, "any-script-behaves"), "pass");
    cr_expect_str_eq(member_text(subject_result(subject, "late-subscriber-runs"), "reason"),
                     "it is declared single-threaded");
}

Test(coroutine_types, a_mistake_in_the_traits_is_no_refusal)
{
    char *source = test_file("check.cpp", "#include \"" STARTER "task.hpp\"\n"
                                          "#include <awaitcheck/coroutine.hpp>\n"
                                          "template <> struct awaitcheck::traits<demo::task> {\n"
                                          "    static auto wait(auto task)\n"
                                          "    {\n"
                                          "        auto kept = demo::sync_wait(std::move(task));\n"
                                          "        return kept;\n"
                                          "    }\n"
                                          "};\n"
                                          "AWC_COROUTINES(demo::task);\n");

    cli_result run = CLI("run", source);

    cr_expect_eq(run.status, 2, "%s", run.out);
    expect_words(run.err, "check.cpp:6:");
}

Test(coroutine_types, a_build_without_tail_calls_is_a_gap_and_no_finding)
{
    g_setenv("CXX", "g++", TRUE);

    cli_result run = CLI("run", STARTER "check.cpp", "--rule", FLAT_STACK, "--", "-O0");

    cr_expect_eq(run.status, 3, "%s%s", run.out, run.err);
    cr_expect(strstr(run.out, "-foptimize-sibling-calls") && !strstr(run.out, "FAIL"), "%s",
              run.out);
}

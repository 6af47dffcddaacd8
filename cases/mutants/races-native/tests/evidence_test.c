/* What is said of plugins that cannot be explored, and of checkers that cannot run. */
#include "testing/assertions.h"

#define BASE                                                                                       \
    "-w", "-D_GNU_SOURCE", "-I", AWC_BUILD_DIR "/include", HERE "/../native/job.c",                \
        HERE "/../native/runtime.c"
#define SHARED "-shared", "-fPIC", "-o", "plugin.so", HERE "/unseen.c"
#define BUILD(...) assert_status(PROGRAM(__VA_ARGS__), 0)
#define RACE "resume-on-any-thread"
#define ONE_RACE "--checkers", "explore", "--rule", RACE

static void expect_evidence(cli_result run, const char *name, const char *coverage,
                            const char *reason)
{
    json_t *subject = report_subject(run, name);
    assert_verdict(run, name, RACE, "pass");
    cr_expect_str_eq(evidence_text(subject, RACE, "coverage"), coverage, "%s", name);
    expect_words(evidence_text(subject, RACE, "note"), reason);
}

static void expect_sampled(cli_result run, const char *name, const char *reason)
{
    expect_evidence(run, name, "sampled", reason);
}

static void expect_summary(cli_result run, const char *name, const char *rule, const char *text)
{
    json_t *finding = subject_finding(report_subject(run, name), rule);
    cr_assert_not_null(finding, "%s passes %s", name, rule);
    expect_words(member_text(finding, "summary"), text);
}

Test(evidence, what_cannot_be_controlled_is_sampled)
{
    cli_result run = CLI_JSON(HERE "/unseen.c", ONE_RACE, "--", BASE, HERE "/protocol.c");
    expect_sampled(run, "real_thread", "it has started threads");
    expect_sampled(run, "real_io", "it calls fopen");
    expect_evidence(run, "unknown_call", "bounded", "a call of getppid was one step");
}

Test(evidence, what_differs_from_run_to_run_is_sampled)
{
    cli_result run =
        CLI_JSON(HERE "/unseen.c", "--checkers", "explore", "--rule", "finish-races-subscription",
                 "--type", "follows_chance", "--", BASE, HERE "/protocol.c");
    cr_expect_eq(run.status, 3);
    expect_words(run.out, "because it behaves differently");
}

Test(evidence, a_crash_has_a_trace_and_a_line)
{
    cli_result run = CLI("run", HERE "/unseen.c", "--checkers", "explore", "--type",
                         "crashes_in_race", "--", BASE, HERE "/protocol.c");
    cr_expect(strstr(run.out, "crashed: Segmentation fault") && strstr(run.out, "is preempted") &&
                  strstr(run.out, " job.c:"),
              "%s", run.out);
}

Test(evidence, tsan_watches_real_threads)
{
    cli_result run = CLI_JSON(HERE "/unseen.c", "--checkers", "tsan", "--type", "*thread*", "--",
                              BASE, HERE "/protocol.c");
    expect_summary(run, "racy_with_a_real_thread", "no-data-race", "protocol.c:");
    assert_verdict(run, "real_thread", "no-data-race", "pass");
}

#define CHECK_PLUGIN CLI_JSON("plugin.so", "--type", "unknown_call", ONE_RACE)

Test(evidence, code_without_hooks_is_sampled)
{
    BUILD("cc", SHARED, BASE, HERE "/protocol.c");
    expect_sampled(CHECK_PLUGIN, "unknown_call", "it was not compiled with -fsanitize=thread");

    /* Its name begins as those of the toolchain's own files do. */
    BUILD("cc", "-c", "-fPIC", "-w", "-I", AWC_BUILD_DIR "/include",
          test_file("crtp.c", "#include \"" HERE "/protocol.c\""));
    BUILD("clang", "-fsanitize=thread", SHARED, BASE, "crtp.o");
    expect_sampled(CHECK_PLUGIN, "unknown_call", "crtp.c was not compiled");

    BUILD("clang", "-fsanitize=thread", "-DINLINE_ASSEMBLY", SHARED, BASE, HERE "/protocol.c");
    expect_sampled(CHECK_PLUGIN, "unknown_call", "atomic instructions");
}

Test(evidence, what_gcc_instrumented_is_never_exhausted)
{
    BUILD("gcc", "-fsanitize=thread", "-fno-builtin", "-nodefaultlibs", SHARED, BASE,
          HERE "/protocol.c", "-lc", "-lgcc");
    expect_evidence(CLI_JSON("plugin.so", "--type", "crashes_in_race", ONE_RACE), "crashes_in_race",
                    "bounded", "gcc instrumented it");
}

Test(evidence, a_call_into_a_library_is_one_step_and_tsan_still_judges)
{
    BUILD("cc", "-shared", "-fPIC", "-o", "libother.so",
          test_file("other.c", "int ask_library(void) { return 1; }"));
    BUILD(AWC_BUILD_DIR "/libexec/awaitcheck/instrument", "cc", "-O1", "-Dgetppid=ask_library",
          SHARED, BASE, HERE "/protocol.c", "-L.", "-lother", "-Wl,-rpath,$ORIGIN");
    cli_result run = CLI_JSON("plugin.so", "--type", "*unknown_call", "--checkers", "explore,tsan",
                              "--rule", "resume-on-any-thread", "--rule", "no-data-race");
    expect_evidence(run, "unknown_call", "bounded", "a call into libother.so was one step");
    cr_expect_eq(subject_count_findings(report_subject(run, "unknown_call"), "fail"), 0);
    expect_summary(run, "racy_with_an_unknown_call", "no-data-race", "protocol.c:");
}

Test(evidence, a_sampled_race_and_a_skipped_tsan_are_gaps_until_they_are_accepted)
{
    BUILD("cc", SHARED, BASE, HERE "/protocol.c");
#define RACY                                                                                       \
    "plugin.so", "--type", "racy_with_an_unknown_call", "--rule", "no-data-race", "--rule",        \
        "resume-on-any-thread", "--checkers", "explore,tsan"
    cli_result run = CLI("run", RACY);

    cr_expect_eq(run.status, 3, "%s", run.out);
    cr_expect(strstr(run.out, "Its races were only sampled") &&
                  strstr(run.out, "The tsan checker could not run") && strstr(run.out, "; 2 gaps"),
              "%s", run.out);
    cr_expect_eq(CLI("baseline", RACY).status, 0);
    cr_expect_eq(CLI("run", RACY).status, 0);
}

Test(checkers, valgrind_names_lines_in_dwarf_5)
{
    BUILD("clang", "-gdwarf-5", "-shared", "-fPIC", "-o", "plugin.so",
          HERE "/memcheck/memory_errors.c", HERE "/protocol.c", BASE);
    cli_result run =
        CLI("run", "plugin.so", "--type", "use_after_completion", "--rule", "no-invalid-access");
    expect_words(run.out, "at finish_then_count (memory_errors.c:");
}

Test(checkers, a_missing_one_is_status_3_unless_it_is_left_out)
{
    g_setenv("PATH", test_folder(), TRUE);
    cli_result run = CLI("run", CORRECT, "--type", "fences", "--rule", "no-leak");
    cr_expect_eq(run.status, 3);
    expect_words(run.out, "apt install");
    cr_expect_eq(CLI("run", CORRECT, "--type", "fences", "--checkers", "rules").status, 0);
}

/* A huge stack limit moves the mappings out of the range that TSan allows for. A newer runtime
 * mends that by itself. */
Test(checkers, a_tsan_that_cannot_start_is_no_race)
{
    const char *worker = "libexec/awaitcheck/worker-tsan";
    BUILD("mkdir", "-p", "bin", "libexec/awaitcheck");
    BUILD("cp", AWAITCHECK, "bin");
    BUILD("cp", AWC_BUILD_DIR "/libexec/awaitcheck/worker-native", "libexec/awaitcheck");
    test_file(worker, "#!/bin/sh\nulimit -s 68719476736\nexec '" AWC_BUILD_DIR
                      "/libexec/awaitcheck/worker-tsan' \"$@\"\n");
    BUILD("chmod", "+x", worker);
    cli_result run =
        PROGRAM("bin/awaitcheck", "run", CORRECT, "--type", "fences", "--checkers", "tsan");
    cr_expect(run.status == 0 || (run.status == 3 && strstr(run.out, "address-space")), "%s%s",
              run.out, run.err);
}

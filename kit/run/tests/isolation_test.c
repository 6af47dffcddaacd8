/* Subjects that misbehave by accident cost one case, and leave nothing behind. */
#include "unruly.h"

#include <signal.h>
#include <sys/wait.h>

static void expect_one_lost_case(const char *hook, const char *message)
{
    cli_result run = RUN_UNRULY("--", hook);
    expect_words(member_text(only_failure(run, "cancellation-is-rethrown"), "summary"), message);
    assert_verdict(run, "victim", "locals-survive", "pass");
    assert_passes(run, "bystander");
}

Test(isolation, crash)
{
    expect_one_lost_case("-DON_CANCEL=abort()", "crashed with SIGABRT");
}

Test(isolation, exit)
{
    expect_one_lost_case("-DON_CANCEL=exit(0)", "exit status 0");
}

Test(isolation, stack_overflow)
{
    expect_one_lost_case("-DON_CANCEL=error+=overflow_stack(0)", "SIGSEGV");
}

Test(isolation, endless_loop_that_floods_the_output)
{
    g_setenv("AWAITCHECK_SET_UP_SECONDS", "0", TRUE);
    expect_one_lost_case("-DON_CANCEL=for(;;)puts(\"again\")", "looped without end");
}

Test(isolation, deadlock)
{
    expect_one_lost_case(
        "-DON_CANCEL=static pthread_mutex_t m;pthread_mutex_lock(&m);pthread_mutex_lock(&m)",
        "blocked for ever");
}

Test(isolation, endless_allocation)
{
    /* Huge pages, where there are any, reach the limit with far fewer faults. */
    g_setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", TRUE);
    cli_result run = RUN_UNRULY("--", "-O0", "-DON_CANCEL=for(;;)memset(malloc(1<<25),1,1<<25)");
    /* Which limit it passes first depends on the machine. */
    expect_words(member_text(only_failure(run, "cancellation-is-rethrown"), "summary"),
                 "without end");
}

Test(isolation, output_and_input_change_nothing)
{
    cli_result run =
        RUN_UNRULY("--", "-DON_START=puts(\"}{\");fputs(\"noise\",stderr);(void)getchar()");
    assert_status(run, 0);
    cr_assert_not_null(run.json);
    cr_assert_str_empty(run.err);
}

Test(isolation, a_thread_that_is_left_running_is_no_finding)
{
    assert_status(RUN_UNRULY("--", "-DON_INIT=pthread_t t;pthread_create(&t,0,idle_for_ever,0)"),
                  0);
}

Test(isolation, a_continuation_from_a_sleeping_thread_is_no_hang)
{
    assert_status(RUN_UNRULY("--type", "victim", "--rule", "subscriber-runs-once", "--",
                             "-DDISPATCH=run_later_on_own_thread(waiter)"),
                  0);
}

static bool has_ended(const char *pid_file)
{
    g_autofree char *pid = NULL;
    cr_assert(g_file_get_contents(pid_file, &pid, NULL, NULL));
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", (int)strtol(pid, NULL, 10));
    for (int tries = 0; tries < 500; tries++) {
        g_autofree char *stat = NULL;
        if (!g_file_get_contents(path, &stat, NULL, NULL) || strstr(stat, ") Z "))
            return true;
        g_usleep(10000);
    }
    return false;
}

#define WRITE_PID(pid)                                                                             \
    "FILE*f=fopen(\"new\",\"w\");fprintf(f,\"%d\"," pid ");fclose(f);rename(\"new\",\"pid\")"

Test(isolation, seconds_of_one_time_set_up_are_no_endless_loop)
{
    assert_status(RUN_UNRULY("--type", "victim", "--rule", "body-starts-once", "--",
                             "-includetime.h", "-DON_START=while(clock()<3*CLOCKS_PER_SEC){}"),
                  0);
}

Test(isolation, a_child_process_is_ended)
{
    assert_status(RUN_UNRULY("--rule", "body-starts-once", "--",
                             "-DON_INIT=int p=fork();while(!p)pause();" WRITE_PID("p")),
                  0);
    cr_assert(has_ended(g_build_filename(test_folder(), "pid", NULL)));
}

Test(isolation, a_signal_leaves_no_worker_and_no_file)
{
    char *temporary = g_build_filename(test_folder(), "tmp", NULL);
    char *pid_file = g_build_filename(test_folder(), "pid", NULL);
    g_mkdir_with_parents(temporary, 0700);
    char *argv[] = {
        AWAITCHECK, "run", UNRULY, "--", "-DON_START=" WRITE_PID("getpid()") ";idle_for_ever(0)",
        NULL};
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        GPid child = 0;
        remove(pid_file);
        cr_assert(g_spawn_async(test_folder(), argv,
                                g_environ_setenv(g_get_environ(), "TMPDIR", temporary, TRUE),
                                G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child, NULL));
        while (!g_file_test(pid_file, G_FILE_TEST_EXISTS))
            g_usleep(5000);
        cr_assert_not_null(g_dir_read_name(g_dir_open(temporary, 0, NULL)));

        int status = 0;
        kill(child, signals[i]);
        waitpid(child, &status, 0);

        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        cr_assert(has_ended(pid_file));
        cr_assert_null(g_dir_read_name(g_dir_open(temporary, 0, NULL)));
    }
}

Test(isolation, a_failed_set_up_leaves_the_subject_incomplete)
{
    const char *hooks[][2] = {{"-DON_INIT=abort()", "its set-up crashed with SIGABRT"},
                              {"-DON_INIT=return \"no loop\"", "its set-up failed: no loop"}};
    for (size_t i = 0; i < G_N_ELEMENTS(hooks); i++) {
        cli_result run = RUN_UNRULY("--", hooks[i][0]);
        assert_status(run, 3);
        expect_words(run.out, hooks[i][1]);
        cr_assert_str_eq(member_text(report_subject(run, "victim"), "verdict"), "incomplete");
        assert_passes(run, "bystander");
    }
}

Test(isolation, a_failure_is_not_denied_when_another_target_is_missing)
{
    cli_result run =
        CLI("run", UNRULY, "missing.dll", "--checkers", "rules", "--", "-DON_CANCEL=return");
    assert_status(run, 2);
    expect_words(run.out, "\nFailed: 1 failure in 1 of 2 subjects; 1 gap");
    cr_assert_null(strstr(run.out, "nothing failed"));
}

Test(isolation, other_targets_are_checked_when_one_crashes_while_loading)
{
    cli_result run = RUN_UNRULY("reference", "--type", "Task<T>", "--", "-DON_LOAD=abort()");
    assert_status(run, 2);
    expect_words(run.out, "while it was being loaded, it crashed with SIGABRT");
    assert_passes(run, "Task<T>");
}

/* What ThreadSanitizer is told has to be enough to find a race, and to make none up. */
#include "testing/cli.h"

#include <criterion/criterion.h>

static cli_result explore(const char *source)
{
    return CLI("explore", test_file("test.c", source), "--checkers", "explore,tsan", "--", "-O0",
               "-include", "awaitcheck/scenario.h", "-include", "pthread.h", "-include",
               "unistd.h");
}

Test(data_races, are_seen_across_much_private_work)
{
    cli_result run =
        explore("int shared;\n"
                "void bump(int *count) { ++*count; }\n"
                "void *write_and_work(void *unused) { shared = 1;\n"
                "  for (int count = 0; count < 300000;) bump(&count); return unused; }\n"
                "AWC_SCENARIO(race) { pthread_t t; pthread_create(&t, 0, write_and_work, 0);\n"
                "  usleep(1); shared = 2; pthread_join(t, 0); }\n");
    cr_expect(run.status == 1 && strstr(run.out, "DATA RACE"), "%s%s", run.out, run.err);
}

Test(data_races, are_not_seen_under_a_lock_during_set_up)
{
    cli_result run = explore(
        "int shared; pthread_mutex_t mutex; pthread_t threads[2];\n"
        "void *count(void *unused) { pthread_mutex_lock(&mutex); shared++;\n"
        "  pthread_mutex_unlock(&mutex); return unused; }\n"
        "__attribute__((constructor)) void start(void) {\n"
        "  for (int i = 0; i < 2; i++) pthread_create(&threads[i], 0, count, 0); }\n"
        "AWC_SCENARIO(correct) { for (int i = 0; i < 2; i++) pthread_join(threads[i], 0); }\n");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
}

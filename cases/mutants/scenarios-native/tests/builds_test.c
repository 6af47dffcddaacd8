/* What the way in which a file is built and linked must not hide. */
#include "testing/assertions.h"

#define PRELUDE                                                                                    \
    "#include <awaitcheck/scenario.h>\n#include <pthread.h>\n#include <stdatomic.h>\n#include "    \
    "<stdlib.h>\n#include <string.h>\n"
#define EXPLORE(source, ...)                                                                       \
    CLI("explore", test_file("test.c", PRELUDE source), "--checkers", "explore,tsan", "--",        \
        __VA_ARGS__)

static void expect_report(cli_result run, int status, const char *text)
{
    cr_expect_eq(run.status, status, "%s%s", run.out, run.err);
    cr_expect(strstr(run.out, text) || strstr(run.err, text), "%s%s", run.out, run.err);
}

#define RACE_ON_A_STRUCT(copy)                                                                     \
    "typedef struct { long words[4]; } wide; wide shared, other;\n"                                \
    "__attribute__((noinline)) wide made(void) { return other; }\n"                                \
    "void *writer(void *unused) { " copy "; return unused; }\n"                                    \
    "AWC_SCENARIO(race) { pthread_t t; pthread_create(&t, 0, writer, 0);\n"                        \
    "  assert(shared.words[3] == 0); pthread_join(t, 0); }\n"

Test(builds, a_copy_is_seen_whatever_the_compiler_and_its_defaults)
{
    g_setenv("CC", "gcc -D_FORTIFY_SOURCE=3", TRUE);
    expect_report(EXPLORE(RACE_ON_A_STRUCT("shared = made()"), "-O2"), 1, "no-data-race");
    expect_report(EXPLORE(RACE_ON_A_STRUCT("memcpy(&shared, &other, sizeof other)"), "-O3",
                          "-fno-sanitize=all", "-flto", "-fbuiltin"),
                  1, "no-data-race");
}

Test(builds, a_missing_clang_is_a_gap)
{
    g_setenv("CC", "gcc", TRUE);
    g_setenv("AWAITCHECK_CLANG", "no-such-clang", TRUE);
    expect_report(EXPLORE("AWC_SCENARIO(empty) {}", "-O0"), 3, "no-such-clang");
}

Test(builds, a_release_build_keeps_its_assertions)
{
    expect_report(EXPLORE("AWC_SCENARIO(wrong) { assert(1 == 2); }", "-DNDEBUG"), 1, "1 == 2");
}

Test(builds, annotations_for_tsan_load_and_hide_nothing)
{
    expect_report(
        EXPLORE("void *__tsan_create_fiber(unsigned), __tsan_switch_to_fiber(void *, int),\n"
                "  AnnotateIgnoreWritesBegin(const char *, int);\n" RACE_ON_A_STRUCT(
                    "__tsan_switch_to_fiber(__tsan_create_fiber(0), 0);"
                    "AnnotateIgnoreWritesBegin(0, 0); shared = made()"),
                "-O1"),
        1, "no-data-race");
}

Test(builds, every_undefined_symbol_is_listed)
{
    expect_report(EXPLORE("void one(void), two(void); extern int three;\n"
                          "AWC_SCENARIO(unlinked) { one(); two(); three = 3; }",
                          "-O1"),
                  2, "one, three, two");
}

Test(builds, two_scenarios_cannot_share_a_name)
{
    char *second = test_file("second.c", PRELUDE "AWC_SCENARIO(same) {}");
    expect_report(EXPLORE("AWC_SCENARIO(same) {}", second), 2, "two scenarios named same");
}

#define WORKER_FROM_CONSTRUCTOR(rest_of_constructor)                                               \
    "#include <sched.h>\n atomic_int started, asked, count; pthread_t worker;\n"                   \
    "#include <semaphore.h>\n sem_t request;\n"                                                    \
    "void *serve(void *unused) { started = 1; sem_wait(&request); count = count + 1; return "      \
    "unused; }\n"                                                                                  \
    "__attribute__((constructor)) void start(void) { sem_init(&request, 0, 0);\n"                  \
    "  pthread_create(&worker, 0, serve, 0); " rest_of_constructor " }\n"                          \
    "AWC_SCENARIO(race) { sem_post(&request); count++; pthread_join(worker, 0); assert(count == "  \
    "2); }\n"

Test(builds, a_constructors_thread_is_searched_unless_it_is_waited_for)
{
    expect_report(EXPLORE(WORKER_FROM_CONSTRUCTOR(""), "-O1"), 1, "count == 2");
    expect_report(EXPLORE(WORKER_FROM_CONSTRUCTOR("while (!started) sched_yield();"), "-O1"), 3,
                  "started threads");
}

static void build_library(const char *source)
{
    cr_assert_eq(
        PROGRAM("cc", "-shared", "-fPIC", "-o", "libother.so", test_file("other.c", source)).status,
        0);
    g_setenv("LD_LIBRARY_PATH", test_folder(), TRUE);
}

Test(builds, a_library_is_rolled_back_and_its_own_atomics_are_no_race)
{
    build_library(
        "#include <stdatomic.h>\n#include <stdlib.h>\n"
        "static int *on_heap, global; static _Thread_local int local;\n"
        "static atomic_int ready;\n"
        "__attribute__((constructor)) static void start(void) { on_heap = calloc(1, 4); }\n"
        "int visits(void) { return ++*on_heap + ++global + ++local; }\n"
        "double mix(int a, double b, long c, float d) { return a * b + c * d; }\n"
        "void fill_and_publish(void (*fill)(void)) { fill(); ready = 1; }\n"
        "int is_ready(void) { return ready; }\n");
    expect_report(
        EXPLORE("int visits(void), is_ready(void), value; double mix(int, double, long, float);\n"
                "void fill_and_publish(void (*)(void)); void fill(void) { value = 1; }\n"
                "void *writer(void *unused) { fill_and_publish(fill); return unused; }\n"
                "AWC_SCENARIO(handover) { assert(visits() == 3);\n"
                "  pthread_t t; pthread_create(&t, 0, writer, 0);\n"
                "  assert(mix(2, 1.5, 4, 0.5f) == 5);\n"
                "  assert(!is_ready() || value == 1); pthread_join(t, 0); }\n",
                "-L.", "-lother"),
        0, "bounded");
}

Test(builds, a_library_that_spins_is_a_gap)
{
    build_library("volatile int flag; void await_flag(void) { while (!flag) {} }");
    cli_result run = CLI(
        "explore",
        test_file("test.c", PRELUDE "void await_flag(void); AWC_SCENARIO(spin) { await_flag(); }"),
        "--checkers", "explore", "--", "-L.", "-lother");
    expect_report(run, 3, "spins");
}

/* The scenarios under each tool, the examples, the installed library, and the kit's verdict. */
#include "testing/cli.h"

#include <criterion/criterion.h>

#define SCENARIOS(build) (AWC_BUILD_DIR "/reference/tests/scenarios_" build)
#define EXAMPLE(name) (AWC_BUILD_DIR "/examples/" name)

static void expect_success(cli_result run)
{
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
}

static void expect_clean(cli_result run)
{
    expect_success(run);
    cr_assert_str_empty(run.err);
}

static void expect_report(cli_result run, const char *text)
{
    cr_assert(run.status != 0 && strstr(run.err, text), "%d: %s", run.status, run.err);
}

/* Older sanitizers cannot start under wide address-space randomisation. */
static cli_result sanitized(const char *program, const char *scenario)
{
    bool can_disable = PROGRAM("setarch", "-R", "true").status == 0;
    return can_disable ? PROGRAM("setarch", "-R", program, scenario) : PROGRAM(program, scenario);
}

static cli_result under_valgrind(const char *scenario)
{
    return PROGRAM("valgrind", "--quiet", "--error-exitcode=9", "--fair-sched=yes",
                   "--leak-check=full", "--show-leak-kinds=all", "--errors-for-leak-kinds=all",
                   SCENARIOS("plain"), scenario);
}

Test(tools, thread_sanitizer_finds_only_what_is_planted)
{
    expect_clean(sanitized(SCENARIOS("thread"), NULL));
    expect_report(sanitized(SCENARIOS("thread"), "planted/race"), "data race");
}

Test(tools, thread_sanitizer_sees_how_the_library_that_ships_synchronises)
{
    expect_clean(sanitized(SCENARIOS("user"), NULL));
    expect_report(sanitized(SCENARIOS("user"), "planted/race"), "data race");
    expect_report(sanitized(SCENARIOS("user"), "planted/use_after_free"), "use-after-free");
}

Test(tools, address_and_behaviour_sanitizers_find_only_what_is_planted)
{
    expect_clean(sanitized(SCENARIOS("address"), NULL));
    expect_report(sanitized(SCENARIOS("address"), "planted/use_after_free"), "use-after-free");
    expect_report(sanitized(SCENARIOS("address"), "planted/leak"), "detected memory leaks");
    expect_report(sanitized(SCENARIOS("address"), "planted/overflow"), "integer overflow");
}

Test(tools, valgrind_finds_only_what_is_planted)
{
    expect_clean(under_valgrind(NULL));
    expect_report(under_valgrind("planted/use_after_free"), "Invalid read");
    expect_report(under_valgrind("planted/leak"), "definitely lost");
}

static void expect_output(cli_result run, const char *text)
{
    expect_clean(run);
    cr_assert(strstr(run.out, text), "%s", run.out);
}

Test(examples, print_what_they_claim)
{
    expect_output(PROGRAM(EXAMPLE("wait_a_second")), "Waiting...\nThe call has returned.\n");
    expect_output(PROGRAM(EXAMPLE("two_awaits")),
                  "has moved.\nAfter the second delay: the machine has stayed.");
    expect_output(PROGRAM(EXAMPLE("chain")), "10 letters\n");
    expect_output(PROGRAM(EXAMPLE("read_document"), test_file("a d\u00f6cument", "12345")),
                  "Read 5 bytes, and resumed on the loop.\n");
    expect_report(PROGRAM(EXAMPLE("read_document"), "absent"), "cannot read absent: No such file");
    expect_output(PROGRAM(EXAMPLE("yield_loop")), "framework_task  4000 allocations\n"
                                                  "awrt_task       1000 allocations\n"
                                                  "value_task      1000 allocations\n"
                                                  "pooled_task        0 allocations\n"
                                                  "stored_task        0 allocations\n");
}

Test(library, builds_an_example_once_installed_with_two_headers_of_the_kit)
{
    static const char script[] =
        "set -e\n"
        "cmake -DCMAKE_INSTALL_PREFIX=\"$PWD/first\" -P \"$1/reference/cmake_install.cmake\"\n"
        "mv first moved\n"
        "mkdir moved/include/awaitcheck\n"
        "cp \"$1/include/awaitcheck/plugin.h\" \"$1/include/awaitcheck/async.h\" "
        "moved/include/awaitcheck\n"
        "rm -r moved/libexec\n"
        "for level in -O0 -Og -O2; do\n"
        "    cc $level -std=c11 -Wall -Wextra -pedantic -Werror \"$2/reference/examples/chain.c\" "
        "$(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs awrt) -o chain\n"
        "done\n"
        "./chain\n";
    expect_output(PROGRAM("sh", "-c", script, "sh", AWC_BUILD_DIR, AWC_SOURCE_DIR), "10 letters\n");
}

Test(library, is_usable_from_cpp)
{
    static const char script[] =
        "set -e\n"
        "for compiler in 'g++ -std=c++17' 'clang++ -std=c++20'; do\n"
        "    $compiler -Wall -Wextra -pedantic -Werror -I\"$1/include\" "
        "\"$2/reference/tests/from_cpp.cpp\" \"$1/lib/libawrt.a\" -pthread -o from_cpp\n"
        "    ./from_cpp\n"
        "done\n";
    expect_output(PROGRAM("sh", "-c", script, "sh", AWC_BUILD_DIR, AWC_SOURCE_DIR),
                  "2 4 6 8 10\n2 4 6 8 10\n");
}

Test(plugin, every_subject_keeps_the_rules_strictly)
{
    cli_result run = CLI_JSON("reference", "--strict", "--checkers", "rules");
    expect_success(run);
    json_t *subjects = json_object_get(run.json, "subjects");
    cr_assert_eq(json_array_size(subjects), 14);
    for (size_t i = 0; i < json_array_size(subjects); i++)
        cr_assert_str_eq(member_text(json_array_get(subjects, i), "verdict"), "pass");
}

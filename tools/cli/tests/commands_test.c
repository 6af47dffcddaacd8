#include "support.h"

Test(commands, every_listed_rule_is_explained)
{
    cli_result run = SHELL("awaitcheck rules | while read -r rule _; do\n"
                           "    awaitcheck explain \"$rule\" | grep -c '^  \\(Symptom\\|Fix\\):'\n"
                           "done | sort -u");
    cr_expect_str_eq(run.out, "2\n");
    expect_words(CLI("explain", "Flow-On-Plain-Path").out, "the claim flows-context");
    expect_words(CLI("explain", "late-subscriber-runs").out, "single-threaded, in C++ only");
    expect_words(CLI("rules", "task-exists-*").out, "must");
}

Test(commands, init_writes_a_short_plugin_that_passes_every_checker)
{
    cli_result init = CLI("init", "my job");
    expect_words(init.out, "awaitcheck run 'my job/plugin.c'");
    cr_expect_lt(atoi(SHELL("wc -l <'my job/plugin.c'").out), 100);
    expect_words(SHELL("cat 'my job'/.github/workflows/*").out, "ctest");

    cli_result run = CLI_JSON("my job/plugin.c", "--checkers", "rules,explore,tsan,valgrind");
    cr_expect_eq(run.status, 0, "%.3000s", run.out);
    expect_words(run.out, "\"exhausted\"");
    cr_expect_null(strstr(run.out, "\"verdict\": \"blocked\""));
}

Test(commands, init_overwrites_nothing)
{
    test_file("job/CMakeLists.txt", "mine");
    assert_refused(CLI("init", "other", "--language", "rust"), "takes c or cpp");
    assert_refused(CLI("init", "job"), "job/CMakeLists.txt is already there");
    cr_expect_str_eq(SHELL("cat job/*").out, "mine");
}

Test(commands, the_shards_together_equal_the_whole)
{
    json_t *whole = json_object_get(CLI_JSON(SUBJECTS, "--checkers=rules", "-j1").json, "subjects");
    cr_assert_eq(json_array_size(whole), 4);
    for (int count = 3; count <= 5; count += 2) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        int failed = 0;
        for (int shard = 1; shard <= count; shard++) {
            cli_result part = CLI_JSON(SUBJECTS, "--checkers=rules", "-j", "3", "--shard",
                                       g_strdup_printf("%d/%d", shard, count));
            failed += part.status == 1;
            for (size_t i = 0; i < json_array_size(whole); i++) {
                json_t *subjects = json_object_get(part.json, "subjects");
                for (size_t j = 0; j < json_array_size(subjects); j++) {
                    if (json_equal(json_array_get(whole, i), json_array_get(subjects, j)))
                        cr_expect(g_hash_table_add(seen, g_strdup_printf("%zu", i)));
                }
            }
        }
        cr_expect_eq(g_hash_table_size(seen), 4);
        cr_expect_eq(failed, 1);
    }
}

Test(commands, a_baseline_passes_today_and_notices_a_changed_trait)
{
    test_file("awaitcheck.yaml", "# Ours.\nsubjects:\n  twin:\n    exclude: A copy.  # stays\n");
    cli_result first = CLI("baseline", SUBJECTS, "--checkers=rules");
    assert_status(first, 0);
    expect_words(SHELL("cat awaitcheck.yaml").out,
                 "A copy.  # stays\n  \"sound | lost | racy\":\n");
    cr_expect_eq(CLI("run", SUBJECTS, "--checkers=rules", "--strict").status, 0);
    expect_words(CLI("baseline", SUBJECTS, "--checkers=rules").out, "Nothing new");

    SHELL("sed -i '0,/completion-runs-inline: .*/s//completion-runs-inline: queued/' "
          "awaitcheck.yaml");
    cli_result changed = CLI("run", SUBJECTS, "--checkers=rules");
    cr_expect_eq(changed.status, 1, "%s", changed.err);
    expect_words(changed.out, "FAIL  sound  completion-runs-inline");
    expect_words(CLI("baseline", SUBJECTS, "--checkers=rules").out, "0 waivers, 2 traits ");
}

Test(commands, the_printed_replay_runs_as_it_stands)
{
    cli_result run =
        SHELL("echo \"#include \\\"$1\\\"\" >\"it's é.c\"\n"
              "awaitcheck run \"it's é.c\" --type lost --checkers rules -- '-DX=a b' |\n"
              "    sed -n 's/^  Replay: //p' | LC_ALL=C bash");
    cr_expect_eq(run.status, 1, "%s", run.err);
    expect_words(run.out, "FAIL  lost  task-exists-before-copy");
}

Test(commands, gdb_stops_inside_the_replayed_subject)
{
    if (!g_find_program_in_path("gdb"))
        cr_skip_test("gdb is not installed");
    json_t *lost = report_subject(CLI_JSON(QUICK), "lost");
    const char *token = member_text(subject_finding(lost, "task-exists-before-copy"), "replay");
    cli_result run = CLI("run", SUBJECTS, "--replay", token, "--debugger",
                         "gdb -nx -batch -ex 'set breakpoint pending on' "
                         "-ex 'break lazy_set_result' -ex run");
    expect_words(run.out, "Breakpoint 1, lazy_set_result (");
}

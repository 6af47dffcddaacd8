/* Defects in how a plugin uses its own threads and C11's weak guarantees, and their twins. */
#include "testing/cli.h"

#include <criterion/criterion.h>

static const struct {
    const char *name, *text;
} defects[] = {
    {"weak_swap_without_loop", "fails for no reason"},
    {"load_passes_release", "(seq_cst)"},
    {"looks_before_locking", "never ran the continuation"},
    {"wait_without_loop", "its wait ends for no reason"},
    {"futex_expects_the_latest", "futex wait on arrivals"},
    {"timeout_means_idle", "its time is up"},
    {"registers_one_thread", "called abort"},
};

Test(pairs, each_defect_is_found_and_no_twin_is_accused)
{
    cli_result run = CLI_JSON(PAIRS, "--checkers", is_thorough() ? "explore,tsan" : "explore",
                              "--rule", is_thorough() ? "*" : "finish-races-subscription");
    cr_assert_eq(json_array_size(json_object_get(run.json, "subjects")), 2 * G_N_ELEMENTS(defects));
    for (size_t i = 0; i < G_N_ELEMENTS(defects); i++) {
        json_t *broken = report_subject(run, defects[i].name);
        char *findings = json_dumps(json_object_get(broken, "findings"), 0);
        cr_expect_eq(subject_count_findings(broken, "fail"), 1, "%s", defects[i].name);
        cr_expect_not_null(strstr(findings, defects[i].text), "%s: %s", defects[i].name, findings);

        json_t *twin = report_subject(run, g_strconcat(defects[i].name, "_mended", NULL));
        cr_expect_eq(subject_count_findings(twin, "fail"), 0, "%s", defects[i].name);
        cr_expect_eq(json_array_size(json_object_get(twin, "gaps")), 0, "%s", defects[i].name);
        cr_expect_str_eq(member_text(subject_result(twin, "finish-races-subscription"), "verdict"),
                         "pass");
    }
}

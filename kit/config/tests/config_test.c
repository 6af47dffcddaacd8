#include "config/config.h"
#include "config/config_names.h"
#include "testing/assertions.h"

#include <unistd.h>

#define SAMPLE                                                                                     \
    "subjects:\n"                                                                                  \
    "  \"Acme.*\":   # all of them\n"                                                              \
    "    claims: [flows-context]\n"                                                                \
    "    waive:\n"                                                                                 \
    "      locals-survive: general\n"                                                              \
    "\n"                                                                                           \
    "  Acme.Tâche<T>:\n"                                                                          \
    "    Claims: Single-Threaded\n"                                                                \
    "    waive: {LOCALS-SURVIVE: particular}\n"                                                    \
    "  Acme.Old:\n"                                                                                \
    "    exclude: Removed.\n"

static void expect_sample(const GString *text)
{
    GError *error = NULL;
    awc_config *config = awc_config_parse("a.yaml", text, &error);
    cr_assert_not_null(config, "%s", error->message);
    cr_expect(awc_config_claims(config, "Acme.Tâche<T>", "flows-context"));
    cr_expect(awc_config_claims(config, "Acme.Tâche<T>", "single-threaded"));
    cr_expect(!awc_config_claims(config, "Acme.Job", "single-threaded"));
    cr_expect_str_eq(awc_config_waiver(config, "Acme.Tâche<T>", "locals-survive"), "particular");
    cr_expect_str_eq(awc_config_waiver(config, "Acme.Job", "locals-survive"), "general");
    cr_expect_null(awc_config_waiver(config, "Other", "locals-survive"));
    cr_expect_str_eq(awc_config_exclusion(config, "Acme.Old"), "Removed.");
    cr_expect_null(awc_config_exclusion(config, "Acme.Job"));
    awc_config_free(config);
}

Test(config, reads_the_same_however_it_was_saved)
{
    expect_sample(g_string_new(SAMPLE));
    expect_sample(g_string_new("---\n" SAMPLE "---\n"));
    GString *windows = g_string_new("\xef\xbb\xbf" SAMPLE);
    g_string_replace(windows, "\n", "\r\n", 0);
    expect_sample(windows);
    gsize size = 0;
    char *wide = g_convert(windows->str, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    expect_sample(g_string_new_len(wide, (gssize)size));
}

static void expect_error(const char *text, const char *words)
{
    GError *error = NULL;
    cr_assert_null(awc_config_parse("a.yaml", g_string_new(text), &error), "accepted:\n%s", text);
    cr_expect(g_error_matches(error, AWC_ERROR, AWC_ERROR_INPUT));
    cr_expect(strstr(error->message, words), "no \"%s\" in: %s", words, error->message);
}

#define ENTRY "subjects:\n  A:\n    "

Test(config, an_unknown_name_gets_its_line_and_the_nearest)
{
    expect_error("subject:\n", "a.yaml:1: unknown key \"subject\". Did you mean \"subjects\"?");
    expect_error(ENTRY "waived: {}", "a.yaml:3: unknown key \"waived\". Did you mean \"waive\"?");
    expect_error(ENTRY "claims:\n    - eager\n    - flow-context",
                 "a.yaml:5: unknown claim \"flow-context\". Did you mean \"flows-context\"?");
    expect_error(ENTRY "waive: {local-survive: x}", "Did you mean \"locals-survive\"?");
    expect_error(ENTRY "traits: {object-reuse: never}", "Expected one of: reused, fresh");
    expect_error(ENTRY "traits: {locals-survive: x}", "a.yaml:3: unknown trait");
    expect_error(ENTRY "traits: {second-read: x}", "a.yaml:3: unknown value \"x\"");
}

Test(config, a_reason_is_required)
{
    expect_error(ENTRY "waive:\n      locals-survive:", "a.yaml:4: the waiver needs a reason");
    expect_error(ENTRY "waive: {locals-survive: ' '}", "needs a reason");
    expect_error(ENTRY "waive: [locals-survive]", "needs a reason");
    expect_error(ENTRY "exclude:", "needs a reason");
    expect_error(ENTRY "exclude: false", "needs a reason");
}

Test(config, a_slip_is_explained)
{
    expect_error("subjects:\n\tA:\n", "indent with spaces");
    expect_error("subjects:\n  *Job:\n    exclude: x\n", "in quotes");
    expect_error(ENTRY "exclude: see: this", "in quotes");
    expect_error(ENTRY "exclude: caf\xe9 noir", "a.yaml:3: not valid YAML");
    expect_error(ENTRY "exclude: x\n  A: {}", "a.yaml:4: \"A\" is given twice");
    expect_error("subjects:\n  A:\n  claims: [eager]", "a.yaml:3: ");
    expect_error("subjects:\n  A:\n  waive:\n    locals-survive: x",
                 "a.yaml:3: `waive:` has to be indented");
    expect_error("subjects:\n  - A", "a.yaml:2: expected");
    expect_error(ENTRY "waive:\n      locals-survive:\u00a0why", "no-break space");
    expect_error("```yaml\nsubjects:\n```", "Markdown fence");
    expect_error("subjects: {}\n---\nsubjects: {}", "a.yaml:3: a second YAML document");
}

Test(config, input_past_a_limit_is_refused)
{
    expect_error(g_strnfill(1 << 20, '['), "limit of 16 levels");
    GError *error = NULL;
    cr_assert_null(awc_config_load("/dev/zero", &error));
    cr_expect(strstr(error->message, "limit of 4 MiB"));
}

Test(config, an_adapter_is_relative_to_the_file)
{
    char *adapter = test_file("a b/tests/Adapter.cs", "");
    awc_config *config =
        awc_config_load(test_file("a b/c.yaml", ENTRY "adapter: tests/Adapter.cs"), NULL);
    cr_expect_str_eq(((awc_config_entry *)config->entries->pdata[0])->adapter, adapter);
    expect_error(ENTRY "adapter: tests\\Adapter.cs", "write paths with /");
}

Test(config, only_the_default_file_may_be_absent)
{
    cr_assert_eq(chdir(test_folder()), 0);
    cr_expect_null(awc_config_load(NULL, NULL)->path);
    cr_expect_null(awc_config_load("absent.yaml", NULL));
    cr_expect_null(awc_config_load(".", NULL));
    const char *const misnamed[] = {"awaitcheck.yml", "Awaitcheck.yaml", ".awaitcheck.yaml",
                                    "AWAITCHECK.YML", "awaitcheck.yaml.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(misnamed); i++) {
        GError *error = NULL;
        char *path = test_file(misnamed[i], "");
        cr_assert_null(awc_config_load(NULL, &error));
        cr_expect(g_str_has_prefix(error->message, misnamed[i]), "%s", error->message);
        remove(path);
    }
    test_file("awaitcheck.yaml", "# nothing yet\n");
    cr_expect_eq(awc_config_load(NULL, NULL)->entries->len, 0);
}

Test(config, the_manual_has_a_valid_example_and_every_claim)
{
    char *page = read_file(AWC_SOURCE_DIR "/docs/configuration.md");
    for (const char *const *claim = awc_config_claim_names(); *claim; claim++)
        cr_expect(strstr(page, g_strdup_printf("| `%s` |", *claim)), "%s is missing", *claim);
    char *example = g_strsplit(page, "```", -1)[1] + strlen("yaml");
    cr_expect_not_null(awc_config_parse("example", g_string_new(example), NULL));
}

Test(reach, survives_the_round_trip)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 500; round++) {
        awc_reach reach = {0}, parsed;
        for (int bits = g_rand_int_range(random, 0, 80); bits > 0; bits--) {
            reach.variants[g_rand_int_range(random, 0, AWC_SYMPTOM_COUNT)]
                          [g_rand_int_range(random, 0, AWC_FORM_COUNT)] |=
                UINT64_C(1) << g_rand_int_range(random, 0, round % 2 ? 64 : 4);
        }
        g_autofree char *text = awc_reach_format(&reach);
        cr_assert(awc_reach_parse(text, &parsed), "%s", text);
        cr_assert(memcmp(&reach, &parsed, sizeof reach) == 0, "%s", text);
    }
}

Test(reach, and_gaps_that_make_no_sense_are_refused)
{
    const char *const settings[] = {"reach: {locals-survive: 'struct 1'}",
                                    "reach: {locals-survive: 'hang: struct'}",
                                    "reach: {locals-survive: 'hang: struct 3-1'}",
                                    "reach: {locals-survive: 'hang: class 64'}",
                                    "reach: {locals-survive: }",
                                    "gaps: {locals-survive: true}",
                                    "gaps: {locals: blocked}",
                                    "gaps: [subject]",
                                    "baseline:"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        GError *error = NULL;
        GString *text = g_string_new(g_strconcat("subjects:\n  A:\n    ", settings[i], "\n", NULL));
        cr_assert_null(awc_config_parse("a.yaml", text, &error), "%s", settings[i]);
        cr_expect(g_str_has_prefix(error->message, "a.yaml:3: "), "%s", error->message);
    }
}

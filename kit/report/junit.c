/* JUnit XML: a suite for each subject and a case for each rule. GitLab shows only the body of an
 * element, so none has just a message. */
#include "report/markup.h"
#include "report/phrases.h"

typedef struct suite {
    GString *cases;
    const char *name;
    unsigned tests, failures, errors, skipped;
} suite;

static void open_case(suite *in, const char *name, const char *file)
{
    in->tests++;
    awc_markup(in->cases, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\"", in->name, name);
    if (file)
        awc_markup(in->cases, " file=\"%s\"", file);
    g_string_append_c(in->cases, '>');
}

static void add_result(suite *in, const awc_results *results, const awc_subject_result *subject,
                       const awc_result *result, const char *root)
{
    const awc_finding *own = result->verdict == AWC_VERDICT_BLOCKED ? NULL : result->finding;
    int line = 0;
    g_autofree char *file = own ? awc_repository_place(root, subject, own, &line) : NULL;
    g_autofree char *body = awc_phrase_own_findings(results, subject, result->rule);
    g_autofree char *words = awc_phrase_result(result);
    open_case(in, result->rule->id, file);
    if (result->verdict == AWC_VERDICT_FAIL) {
        in->failures++;
        awc_markup(in->cases, "<failure type=\"%s\" message=\"%s\">%s</failure>",
                   awc_level_names[result->rule->level], own ? own->summary : words,
                   body ? body : words);
    } else if (result->verdict != AWC_VERDICT_PASS && result->verdict != AWC_VERDICT_TRAIT) {
        /* JUnit has no word for a deviation or a waiver, and neither is a pass. */
        in->skipped++;
        g_autofree char *message =
            g_strdup_printf("%s: %s", awc_verdict_names[result->verdict], words);
        awc_markup(in->cases, "<skipped message=\"%s\">%s</skipped>", message,
                   body ? body : message);
    } else if (*words) {
        awc_markup(in->cases, "<system-out>%s</system-out>", words);
    }
    g_string_append(in->cases, "</testcase>\n");
}

static void add_gaps(suite *in, const GPtrArray *gaps)
{
    for (guint i = 0; i < gaps->len; i++) {
        const awc_gap *gap = gaps->pdata[i];
        g_autofree char *name = g_strdup_printf("incomplete-%u", i + 1);
        g_autofree char *text = awc_phrase_gap(gap);
        open_case(in, name, NULL);
        ++*(gap->accepted ? &in->skipped : &in->errors);
        if (gap->accepted)
            awc_markup(in->cases,
                       "<skipped message=\"accepted gap: %s\">accepted gap: %s</skipped>", text,
                       text);
        else
            awc_markup(in->cases, "<error type=\"incomplete\" message=\"%s\">%s</error>", text,
                       text);
        g_string_append(in->cases, "</testcase>\n");
    }
}

static void close_suite(suite *all, suite *one)
{
    awc_markup(all->cases,
               "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"%u\" "
               "skipped=\"%u\" time=\"0\">\n",
               one->name, one->tests, one->failures, one->errors, one->skipped);
    g_string_append_printf(all->cases, "%s  </testsuite>\n", one->cases->str);
    g_string_free(one->cases, TRUE);
    all->tests += one->tests;
    all->failures += one->failures;
    all->errors += one->errors;
}

/* GitLab drops a case whose class and name it has seen, and two targets may hold one name. */
static const char *unique_name(GHashTable *taken, const awc_results *results,
                               const awc_subject_result *subject)
{
    char *name = awc_phrase_subject(results, subject);
    for (unsigned copy = 2; g_hash_table_contains(taken, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s (%u, in %s)", subject->name, copy, subject->target);
    }
    g_hash_table_add(taken, name);
    return name;
}

void awc_report_junit(GString *out, const awc_results *results, const awc_report_style *style)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) suites = g_string_new(NULL);
    suite all = {.cases = suites};
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        suite one = {.cases = g_string_new(NULL), .name = unique_name(taken, results, subject)};
        for (guint j = 0; j < subject->results->len; j++)
            add_result(&one, results, subject, &g_array_index(subject->results, awc_result, j),
                       style->root);
        add_gaps(&one, subject->gaps);
        close_suite(&all, &one);
    }
    if (results->gaps->len) {
        suite run = {.cases = g_string_new(NULL), .name = "(the run)"};
        add_gaps(&run, results->gaps);
        close_suite(&all, &run);
    }
    g_string_append_printf(out,
                           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<testsuites name=\"awaitcheck\" tests=\"%u\" failures=\"%u\" "
                           "errors=\"%u\">\n%s</testsuites>\n",
                           all.tests, all.failures, all.errors, suites->str);
}

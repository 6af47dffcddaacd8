/* The reports, read by other people's programs. tools/test installs them. */
#include "sample.h"
#include "testing/cli.h"

#include <unistd.h>

static void require_program(const char *name)
{
    if (!g_find_program_in_path(name))
        cr_skip_test("%s is not installed", name);
}

static char *write_sample(const char *name, awc_report_fn *report)
{
    return test_file(name, render(report, sample_results(AWKWARD "\xef\xbf\xbf")));
}

Test(consumers, junitparser_counts_the_same)
{
    require_program("junitparser");
    write_sample("in.xml", awc_report_junit);
    /* Merging reads each case and counts again. */
    cli_result run = PROGRAM("junitparser", "merge", "in.xml", "out.xml");
    cr_assert_eq(run.status, 0, "%s", run.err);
    expect_words(PROGRAM("cat", "out.xml").out,
                 "<testsuites tests=\"12\" failures=\"3\" errors=\"2\" skipped=\"5\"");
}

static int validate(const char *sarif)
{
    const char *schema = AWC_BUILD_DIR "/test-tools/sarif-schema.json";
    require_program("jsonschema");
    if (!g_file_test(schema, G_FILE_TEST_EXISTS))
        cr_skip_test("tools/test has not fetched the SARIF schema");
    return PROGRAM("jsonschema", "-i", test_file("report.sarif", sarif), schema).status;
}

Test(consumers, sarif_follows_its_schema)
{
    GString *sarif = g_string_new(render(awc_report_sarif, sample_results(AWKWARD)));
    cr_expect_eq(validate(sarif->str), 0);
    cr_assert(g_string_replace(sarif, "\"threadFlows\"", "\"threads\"", 1));
    cr_expect_neq(validate(sarif->str), 0);
}

/* The report allows no script, so a page around it does the measuring. */
static const char inspector[] =
    "<!DOCTYPE html><meta charset=utf-8><pre id=out></pre>"
    "<iframe width=1200 src=report.html onload='inspect(this.contentDocument)'></iframe><script>\n"
    "function inspect(page) {\n"
    "  const all = query => [...page.querySelectorAll(query)];\n"
    "  const box = text => all('.timeline td').find(cell => cell.textContent.startsWith(text))\n"
    "                          .getBoundingClientRect();\n"
    "  const arrow = all('.arrow')[0].getBoundingClientRect();\n"
    "  const facts = {\n"
    "    findings: all('.finding').length,\n"
    "    injected: all('#x, script, [src], link').length,\n"
    "    subjects: all('.matrix thead th').slice(2).map(th => th.textContent.slice(0, 11)),\n"
    "    deadLinks: all('a').filter(a => !page.getElementById(a.hash.slice(1))).length,\n"
    "    heapIsRight: box('SetResult').left >= box('Start').right - 1,\n"
    "    arrowCrosses: arrow.left < box('Await').right && arrow.right > box('SetResult').left,\n"
    "    threadsApart: box('write 1').left >= box('read 0').right - 1,\n"
    "    styled: getComputedStyle(all('.matrix .fail')[0]).color !=\n"
    "            getComputedStyle(all('.matrix .pass')[0]).color,\n"
    "    fits: page.documentElement.scrollWidth <= 1200};\n"
    "  out.textContent = Object.entries(facts).join(' ');\n"
    "}</script>";

Test(consumers, chromium_draws_the_page)
{
    require_program("chromium");
    write_sample("report.html", awc_report_html);
    char *address = g_filename_to_uri(test_file("inspector.html", inspector), NULL, NULL);
    cli_result run =
        PROGRAM("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                "--user-data-dir=profile", "--allow-file-access-from-files", "--dump-dom", address,
                geteuid() == 0 ? "--no-sandbox" : NULL);
    expect_words(run.out,
                 "findings,5 injected,0 subjects,Acme.Job&lt;T&gt;,&lt;b id=\"x\"&gt;&amp; "
                 "deadLinks,0 heapIsRight,true arrowCrosses,true threadsApart,true "
                 "styled,true fits,true");
}

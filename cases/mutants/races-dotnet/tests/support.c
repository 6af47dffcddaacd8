#include "support.h"

#include <sched.h>

json_t *sole_finding(json_t *subject)
{
    json_t *findings = json_object_get(subject, "findings");
    cr_assert_eq(json_array_size(findings), 1, "%s", json_dumps(subject, JSON_COMPACT));
    return json_array_get(findings, 0);
}

json_t *only_finding(cli_result run)
{
    return sole_finding(report_subject(run, NULL));
}

const char *evidence_text(cli_result run, const char *rule, const char *member)
{
    cr_assert_not_null(run.json, "%s", run.err);
    json_t *evidence = json_object_get(subject_result(report_subject(run, NULL), rule), "evidence");
    cr_assert_not_null(evidence, "%s", run.out);
    return member_text(evidence, member);
}

void keep_to_one_processor(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

void write_job(const char *statement, const char *declarations)
{
    char **halves = g_strsplit(PROGRAM("cat", SOURCES "Exchange.cs").out, "Rent() => new();", 2);
    cr_assert_not_null(halves[1]);
    test_file("Job.cs", g_strconcat(halves[0], "Rent() { ", statement, " return new(); }",
                                    halves[1], declarations, NULL));
}

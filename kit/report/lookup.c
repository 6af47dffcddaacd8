#include "report/lookup.h"

#include "system/paths.h"
#include "verdict/race.h"

static int by_level(const void *one, const void *other)
{
    return (int)((const awc_placed_finding *)one)->finding->rule->level -
           (int)((const awc_placed_finding *)other)->finding->rule->level;
}

GArray *awc_findings_with(const awc_results *results, awc_verdict verdict)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(awc_placed_finding));
    for (guint i = 0; i < results->subjects->len; i++) {
        const awc_subject_result *subject = results->subjects->pdata[i];
        for (guint j = 0; j < subject->findings->len; j++) {
            awc_placed_finding placed = {i, subject, subject->findings->pdata[j]};
            if (placed.finding->verdict == verdict)
                g_array_append_val(list, placed);
        }
    }
    g_array_sort(list, by_level);
    return list;
}

awc_subject_verdict awc_overall_verdict(const awc_results *results)
{
    g_autoptr(GArray) failures = awc_findings_with(results, AWC_VERDICT_FAIL);
    return failures->len               ? AWC_SUBJECT_FAIL
           : results->exit_status == 0 ? AWC_SUBJECT_PASS
                                       : AWC_SUBJECT_INCOMPLETE;
}

char *awc_finding_key(const awc_subject_result *subject, const awc_finding *finding)
{
    unsigned ordinal = 1;
    for (guint i = 0; subject->findings->pdata[i] != finding; i++)
        ordinal += ((const awc_finding *)subject->findings->pdata[i])->rule == finding->rule;
    return ordinal == 1 ? g_strdup(finding->rule->id)
                        : g_strdup_printf("%s-%u", finding->rule->id, ordinal);
}

const awc_location *awc_finding_location(const awc_subject_result *subject,
                                         const awc_finding *finding)
{
    return *finding->location.file ? &finding->location : &subject->location;
}

/* A claim that lifts a rule denies threads, and code with locks or atomics is meant for them. */
const char *awc_claim_to_offer(const awc_subject_result *subject, const awc_finding *finding)
{
    for (guint i = 0; i < subject->findings->len; i++) {
        const awc_finding *other = subject->findings->pdata[i];
        AWC_EACH_EVENT (event, other->trace) {
            if (event->memory.is_atomic_write || awc_is_of_lock(event))
                return NULL;
        }
    }
    return finding->lifted_by;
}

char *awc_repository_place(const char *root, const awc_subject_result *subject,
                           const awc_finding *finding, int *line)
{
    const awc_location *own = awc_finding_location(subject, finding);
    const char *files[] = {own->file, subject->location.file, subject->target};
    const int lines[] = {own->line, subject->location.line, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        char *path =
            g_file_test(files[i], G_FILE_TEST_IS_REGULAR) ? awc_path_below(root, files[i]) : NULL;
        *line = MAX(lines[i], 1);
        if (path)
            return path;
    }
    return NULL;
}

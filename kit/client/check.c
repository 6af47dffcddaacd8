/* Turns a transcript into a report, and a report into verdicts. */
#include "transcript.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct owned_report {
    awc_check_report report;
    char *bytes;
    awc_check_result results[];
} owned_report;

static const char *next_field(char **line)
{
    char *field = strsep(line, "\t");
    if (!field)
        return "";
    char *to = field;
    for (const char *from = field; *from; from++) {
        bool escaped = *from == '\\' && from[1];
        from += escaped;
        if (escaped && *from == '&')
            continue;
        *to = *from;
        if (escaped && *from != '\\')
            *to = *from == 'n' ? '\n' : '\t';
        to++;
    }
    *to = 0;
    return field;
}

awc_check_report *awc_transcript_parse(awc_transcript transcript)
{
    char *table = strchr(transcript.bytes, 0) + 1;
    size_t count = 0;
    for (const char *at = table; *at; at++)
        count += *at == '\n';
    owned_report *owned =
        awc_allocated(calloc(1, sizeof *owned + count * sizeof(awc_check_result)));
    owned->bytes = transcript.bytes;
    owned->report =
        (awc_check_report){transcript.bytes[0] - '0', strchr(table, 0) + 1, owned->results, count};
    for (awc_check_result *result = owned->results; count--; result++) {
        char *line = strsep(&table, "\n");
        result->subject = next_field(&line);
        result->rule = next_field(&line);
        result->verdict = next_field(&line);
        result->detail = next_field(&line);
    }
    return &owned->report;
}

awc_check_report *awc_check_array(const char *program, const char *const *arguments)
{
    return awc_transcript_parse(awc_transcript_record(program, arguments));
}

awc_check_report *awc_check(const char *program, ...)
{
    const char **arguments = NULL;
    size_t count = 0;
    va_list rest;
    va_start(rest, program);
    do {
        arguments = awc_allocated(realloc(arguments, ++count * sizeof *arguments));
        arguments[count - 1] = va_arg(rest, const char *);
    } while (arguments[count - 1]);
    va_end(rest);
    awc_check_report *report = awc_check_array(program, arguments);
    free(arguments);
    return report;
}

void awc_check_free(awc_check_report *report)
{
    if (report)
        free(((owned_report *)report)->bytes);
    free(report);
}

static bool has_verdict(const awc_check_result *result, const char *verdict)
{
    return strcmp(result->verdict, verdict) == 0;
}

static awc_check_verdict judge_rule(const awc_check_report *report, const char *rule, FILE *out)
{
    bool failed = false;
    bool held = false;
    bool doubtful = false;
    for (size_t i = 0; i < report->count; i++) {
        const awc_check_result *result = &report->results[i];
        if (strcmp(result->rule, rule) != 0)
            continue;
        if (has_verdict(result, "pass") || has_verdict(result, "trait")) {
            held = true;
            continue;
        }
        failed |= has_verdict(result, "fail") || has_verdict(result, "incomplete");
        doubtful |= !has_verdict(result, "skip");
        fprintf(out, "%s: %s:%s%s\n", result->subject, result->verdict,
                strchr(result->detail, '\n') ? "\n" : " ", result->detail);
    }
    if (failed)
        return AWC_CHECK_FAILED;
    if (!held && ftell(out) == 0)
        fputs("The rule was not run.", out);
    return held && !doubtful ? AWC_CHECK_PASSED : AWC_CHECK_SKIPPED;
}

awc_check_verdict awc_check_judge(const awc_check_report *report, const char *rule, char **message)
{
    size_t size = 0;
    FILE *out = awc_allocated(open_memstream(message, &size));
    awc_check_verdict verdict = AWC_CHECK_FAILED;
    if (report->status == 2 || (!rule && report->status == 3))
        fputs(report->text, out);
    else
        verdict = judge_rule(report, rule ? rule : "", out);
    fclose(out);
    /* Gaps are the results without a rule, and having none is the good case. */
    return !rule && verdict == AWC_CHECK_SKIPPED ? AWC_CHECK_PASSED : verdict;
}

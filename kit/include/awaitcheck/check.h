/* Runs awaitcheck from a program. The subjects run in its workers, never in the caller.
 *
 *     awc_check_report *report = AWC_CHECK("plugin.so", "--strict");
 *     fputs(report->text, stdout);
 *     int status = report->status;
 *     awc_check_free(report);
 *
 * Link with awaitcheck::check in CMake, or with `pkg-config --libs awaitcheck`. */
#ifndef AWAITCHECK_CHECK_H
#define AWAITCHECK_CHECK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The program is $AWAITCHECK, or else this one if it is there, or else the one on PATH. By default
 * it is the one that was installed with this header. */
#ifndef AWAITCHECK_PROGRAM
#define AWAITCHECK_PROGRAM awc_check_header()
static inline const char *awc_check_header(void)
{
    return __FILE__;
}
#endif

typedef struct awc_check_result {
    const char *subject;
    const char *rule; /* empty for a gap, whose verdict is "incomplete" or "accepted" */
    /* "pass", "fail", "deviates", "waived", "blocked", "skip", "trait", or that of a gap */
    const char *verdict;
    const char *detail; /* the finding, a trait's value or a reason; may be empty */
} awc_check_result;

typedef struct awc_check_report {
    int status;       /* the program's exit status: 0, 1, 2 or 3; 2 if it could not be run */
    const char *text; /* the text report, or the error */
    const awc_check_result *results;
    size_t count;
} awc_check_report;

/* Takes the arguments of `awaitcheck run`, other than --format and --output, and waits for it.
 * Never returns NULL. May be called on any thread. */
#define AWC_CHECK(...) awc_check(AWAITCHECK_PROGRAM, __VA_ARGS__, (const char *)NULL)

/* The same with a list of arguments, or an array, that ends at NULL. */
awc_check_report *awc_check(const char *program, ...);
awc_check_report *awc_check_array(const char *program, const char *const *arguments);

void awc_check_free(awc_check_report *report);

/* For test frameworks that give each test a process. After awc_check_share in their parent, the
 * first awc_check_shared under that name runs the program and the others get its report. */
void awc_check_share(const char *name);
awc_check_report *awc_check_shared(const char *name, const char *program,
                                   const char *const *arguments);

typedef enum awc_check_verdict {
    AWC_CHECK_PASSED,
    AWC_CHECK_FAILED,
    AWC_CHECK_SKIPPED,
} awc_check_verdict;

/* Judges one rule over all subjects. Only a rule that held for some subject, and was broken or
 * blocked for none, has passed. With a NULL rule it judges whether everything could be checked.
 * `message` gets the reasons; free it. */
awc_check_verdict awc_check_judge(const awc_check_report *report, const char *rule, char **message);

#ifdef __cplusplus
}
#endif

#endif

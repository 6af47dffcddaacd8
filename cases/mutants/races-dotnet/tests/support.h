/* What the tests of races in .NET assemblies share. */
#ifndef RACES_DOTNET_SUPPORT_H
#define RACES_DOTNET_SUPPORT_H

#include "expected.h"

#include <criterion/criterion.h>

#define SUBSCRIPTION "finish-races-subscription"
#define EXPLORE(...) CLI_JSON("--checkers", "explore", __VA_ARGS__)
/* The other races take most of the time, and have mutants of their own. */
#define UNLESS_THOROUGH(rule) "--rule", is_thorough() ? "*" : (rule)
#define RACE_SUBSCRIPTION(...) CLI_JSON("--rule", SUBSCRIPTION, __VA_ARGS__)

json_t *sole_finding(json_t *subject);
/* That of the report's only subject. */
json_t *only_finding(cli_result run);
/* A member of the evidence for a rule of the report's only subject. */
const char *evidence_text(cli_result run, const char *rule, const char *member);
void keep_to_one_processor(void);

/* Writes Job.cs: a correct type that runs `statement` each time that it makes a task, followed by
 * `declarations`. Its namespace is Exchange. */
void write_job(const char *statement, const char *declarations);

#endif

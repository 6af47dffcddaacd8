/* What the tests of races in .NET assemblies share. */
#ifndef RACES_DOTNET_SUPPORT_H
#define RACES_DOTNET_SUPPORT_H

#include "expected.h"

#define SUBSCRIPTION "finish-races-subscription"
#define EXPLORE(...) CLI_JSON("--checkers", "explore", __VA_ARGS__)
/* The other races take most of the time, and have mutants of their own. */
#define UNLESS_THOROUGH(rule) "--rule", is_thorough() ? "*" : (rule)
#define RACE_SUBSCRIPTION(...) CLI_JSON("--rule", SUBSCRIPTION, __VA_ARGS__)

/* The source of a correct task type, in the namespace Exchange, with additions/NAME.cs after it. */
char *job_with(const char *name);

#endif

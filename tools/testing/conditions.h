/* How far a test goes, and what it needs of the machine. */
#ifndef AWC_TESTING_CONDITIONS_H
#define AWC_TESTING_CONDITIONS_H

#include <stdbool.h>

/* AWAITCHECK_THOROUGH asks for what does not fit into ten minutes. */
bool is_thorough(void);
/* Arguments that keep a run to a share of its subjects, such as "1/3", unless it is thorough. */
#define SAMPLE(share) "--shard", is_thorough() ? "1/1" : (share)

/* The number in this environment variable, or else `usual`. */
unsigned rounds_from(const char *variable, unsigned usual);

/* For the test and all that it starts. */
void keep_to_one_processor(void);

/* Skips the test without a .NET SDK. */
void require_dotnet(void);
/* The same, for a test of many short runs of MSBuild: it keeps the JIT from optimizing them. */
void require_msbuild(void);

#endif

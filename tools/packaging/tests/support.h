/* awaitcheck as its users get it: away from the checkout, and not as root. */
#ifndef AWC_PACKAGING_TESTS_SUPPORT_H
#define AWC_PACKAGING_TESTS_SUPPORT_H

#include "testing/cli.h"

#include <criterion/criterion.h>

/* Runs a script with the source tree in $1 and the build tree in $2. */
char *prepare(const char *script);
char *as_stranger(int status, const char *script);
void expect_words(const char *text, const char *words);

/* Lines for such a script. */
#define COPY_PACKAGES "\"$1/tools/packaging/tests/packed.sh\" \"$1\" \"$2\"\n"
#define COPY_BROKEN_JOB "sed -n '/^```csharp/,/^```$/{//!p}' \"$1/docs/guide-dotnet.md\" >Job.cs\n"

#endif

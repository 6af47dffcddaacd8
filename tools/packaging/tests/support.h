/* awaitcheck as its users get it: away from the checkout, and not as root. */
#ifndef AWC_PACKAGING_TESTS_SUPPORT_H
#define AWC_PACKAGING_TESTS_SUPPORT_H

#include "testing/assertions.h"

/* Runs a script with the source tree in $1 and the build tree in $2. */
char *prepare(const char *script);
char *as_stranger(int status, const char *script);

/* Lines for such a script. */
#define COPY_PACKAGES "\"$1/tools/packaging/tests/packed.sh\" \"$1\" \"$2\"\n"
#define COPY_BROKEN_JOB "sed -n '/^```csharp/,/^```$/{//!p}' \"$1/docs/guide-dotnet.md\" >Job.cs\n"

#endif

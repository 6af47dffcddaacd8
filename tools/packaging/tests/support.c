#include "support.h"

#define HERE AWC_SOURCE_DIR "/tools/packaging/tests"

char *prepare(const char *script)
{
    cli_result run = PROGRAM("bash", "-ec", script, "prepare", AWC_SOURCE_DIR, AWC_BUILD_DIR);
    cr_assert_eq(run.status, 0, "%s\n%s%s", script, run.out, run.err);
    return run.out;
}

char *as_stranger(int status, const char *script)
{
    cli_result run =
        PROGRAM(HERE "/stranger.sh", AWC_SOURCE_DIR, AWC_BUILD_DIR, "bash", "-ec", script);
    cr_assert_eq(run.status, status, "%s\n%s%s", script, run.out, run.err);
    return g_strconcat(run.out, run.err, NULL);
}

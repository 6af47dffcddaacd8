#include "conditions.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <sched.h>

bool is_thorough(void)
{
    return g_getenv("AWAITCHECK_THOROUGH") != NULL;
}

unsigned rounds_from(const char *variable, unsigned usual)
{
    const char *wanted = g_getenv(variable);
    return wanted ? (unsigned)g_ascii_strtoull(wanted, NULL, 10) : usual;
}

void keep_to_one_processor(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

void require_dotnet(void)
{
    if (!AWC_HAS_DOTNET)
        cr_skip_test("built without a .NET SDK");
}

void require_msbuild(void)
{
    require_dotnet();
    g_setenv("DOTNET_TieredPGO", "0", TRUE);
    g_setenv("DOTNET_TC_CallCountThreshold", "0xffff", TRUE);
}

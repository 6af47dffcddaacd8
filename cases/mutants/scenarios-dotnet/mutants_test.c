#include "expected.h"

#include <criterion/criterion.h>

#define EXPLORE(...) CLI("explore", "--format", "json", MUTANTS, __VA_ARGS__)

TestSuite(scenario_mutants, .init = require_dotnet);

Test(scenario_mutants, each_defect_is_found)
{
    EXPECT_MUTANTS("scenarios-dotnet", EXPLORE("--test", "*.Broken"));
}

/* A twin takes the whole search, so only some are run unless all are asked for. */
Test(scenario_mutants, twins_pass)
{
    cli_result run = EXPLORE("--test", "*.Mended", SAMPLE("1/5"));
    cr_assert_eq(run.status, 0, "%s", run.out);
    cr_assert_geq(json_array_size(json_object_get(run.json, "subjects")), 4);
}

#include "expected.h"

#define EXPLORE(...) EXPLORE_JSON(MUTANTS, __VA_ARGS__)

TestSuite(scenario_mutants, .init = require_dotnet);

Test(scenario_mutants, each_defect_is_found)
{
    EXPECT_MUTANTS("scenarios-dotnet", EXPLORE("--test", "*.Broken"));
}

/* A twin takes the whole search, so only some are run unless all are asked for. */
Test(scenario_mutants, twins_pass)
{
    cli_result run = EXPLORE("--test", "*.Fixed", SAMPLE("1/5"));
    assert_status(run, 0);
    cr_assert_geq(member_count(run.json, "subjects"), 4);
}

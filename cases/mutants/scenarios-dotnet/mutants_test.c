#include "expected.h"

#include <criterion/criterion.h>

Test(scenario_mutants, each_defect_is_found_and_each_twin_passes, .init = require_dotnet)
{
    EXPECT_MUTANTS("scenarios-dotnet", CLI("explore", "--format", "json", MUTANTS));
}

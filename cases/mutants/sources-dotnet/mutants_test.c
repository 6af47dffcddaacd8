#include "expected.h"

#include <criterion/criterion.h>

Test(source_mutants, each_gives_its_one_finding, .init = require_dotnet)
{
    EXPECT_MUTANTS("sources-dotnet", CLI_JSON(MUTANTS));
}

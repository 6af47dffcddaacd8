#include "expected.h"

static const char configuration[] = AWC_SOURCE_DIR "/cases/mutants/roles-dotnet/awaitcheck.yaml";

Test(role_mutants, each_gives_its_one_finding, .init = require_dotnet)
{
    EXPECT_MUTANTS("roles-dotnet", RUN_LISTED("roles-dotnet", "--config", configuration, MUTANTS));
}

#include "expected.h"

static const char adapters[] = AWC_SOURCE_DIR "/cases/mutants/sources-dotnet/awaitcheck.yaml";

Test(source_mutants, each_gives_its_one_finding, .init = require_dotnet)
{
    EXPECT_MUTANTS("sources-dotnet", RUN_LISTED("sources-dotnet", "--config", adapters, MUTANTS));
}

#include "expected.h"

static const char configuration[] = AWC_SOURCE_DIR "/cases/mutants/roles-dotnet/awaitcheck.yaml";

Test(role_mutants, each_gives_its_one_finding, .init = require_dotnet)
{
    cli_result run = RUN_LISTED("roles-dotnet", "--config", configuration, MUTANTS);

    EXPECT_MUTANTS("roles-dotnet", run);
    expect_placed_at(
        subject_finding(report_subject(run, "Roles.DisposesUnderLock"), "cancellation-races"),
        "registration.Dispose()");
    expect_placed_at(subject_finding(report_subject(run, "Roles.NamesTheFirst.WhenAny"),
                                     "combinator-follows-its-inputs"),
                     "Task.WhenAny(first");
}

/* The .NET tool and the MSBuild gate. */
#include "support.h"

#define QUICK "--checkers rules --rule task-exists-before-copy"
#define QUIET                                                                                      \
    "export PATH=${DOTNET_ROOT:-/none}:$PATH DOTNET_NOLOGO=1 "                                     \
    "MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false; unset CI "                              \
    "GITHUB_ACTIONS; "
#define IN_PROJECT QUIET "cd \"it's \\$here\"; "
#define BUILD IN_PROJECT "dotnet build --no-restore -c Release -f netstandard2.0 "

static void write_project(void)
{
    test_file("nuget.config",
              "<configuration><packageSources><add key='made' value='packages'/></packageSources>"
              "<packageSourceMapping><packageSource key='made'><package "
              "pattern='awaitcheck*'/></packageSource>"
              "<packageSource key='nuget.org'><package "
              "pattern='*'/></packageSource></packageSourceMapping></configuration>");
    test_file("it's $here/Acme.csproj",
              "<Project Sdk='Microsoft.NET.Sdk'><PropertyGroup>"
              "<TargetFrameworks>net10.0;netstandard2.0</TargetFrameworks>"
              "<LangVersion>latest</LangVersion><ImplicitUsings>enable</"
              "ImplicitUsings><Nullable>enable</Nullable>"
              "<NuGetAudit>false</NuGetAudit><AwaitcheckArguments>" QUICK "</AwaitcheckArguments>"
              "</PropertyGroup><ItemGroup>"
              "<PackageReference Include='awaitcheck.MSBuild' Version='*' PrivateAssets='all'/>"
              "<PackageReference Include='System.Threading.Tasks.Extensions' Version='4.5.4'/>"
              "</ItemGroup></Project>");
    prepare(COPY_PACKAGES "cd it*\n" COPY_BROKEN_JOB
                          "sed -i 's/Create() => default;/Create() =>\\n#if NET\\nnew() { source = "
                          "new() };\\n#else\\ndefault;\\n#endif/' Job.cs");
}

static bool gate_runs(void)
{
    return strstr(as_stranger(0, BUILD "-tl:off"), "Passed: 1 subject") != NULL;
}

/* One test, so that the project is restored and compiled once. */
Test(nuget, the_tool_checks_each_framework_and_the_gate_fails_the_build)
{
    require_msbuild();
    write_project();

    char *log = as_stranger(1, IN_PROJECT
                            "dotnet tool install --local awaitcheck; dotnet awaitcheck run " QUICK);
    expect_words(log, "so Release builds; netstandard2.0)\n  in the member that starts at Job.cs:");
    expect_words(log, "passed; net10.0)");

    log = as_stranger(
        1, BUILD
        "-tl:on | sed -E 's/\\x1b\\[[0-9;]*m|\\x1b]8;;[^\\x1b]*\\x1b.//g'; exit ${PIPESTATUS[0]}");
    expect_words(log, "Job.cs(35,1): error task-exists-before-copy: Acme.Job<T>: ");

    test_file("Adapter.cs", "static class Adapter { public static void Initialize() { } }");
    test_file("awaitcheck.yaml",
              "subjects: {'*': {adapter: Adapter.cs, waive: {task-exists-before-copy: known}}}");
    cr_assert(gate_runs());
    cr_assert_not(gate_runs());
    test_file("Adapter.cs", "not C#");
    expect_words(as_stranger(1, BUILD "-tl:off"), "error not-run: awaitcheck: ");
}

Test(nuget, on_another_system_the_gate_warns_at_a_desk_and_fails_in_ci)
{
    require_msbuild();
    test_file("Acme.proj", "<Project><PropertyGroup><AwaitcheckSystem>Windows</"
                           "AwaitcheckSystem><TargetPath>Acme.dll</TargetPath></PropertyGroup>"
                           "<Target Name='Build'/><Import Project='" AWC_BUILD_DIR
                           "/share/awaitcheck/awaitcheck.targets'/></Project>");

    expect_words(prepare("env -i HOME=$PWD '" AWC_DOTNET "' msbuild -nodeReuse:false"),
                 "warning not-run: awaitcheck did not run");
    expect_words(prepare("! CI=true '" AWC_DOTNET "' msbuild -nodeReuse:false"),
                 "error not-run: awaitcheck did not run");
}

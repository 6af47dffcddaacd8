/* Projects, solutions and folders. */
#include "hosts/dotnet/tests/support.h"

#define PROJECT(properties, items)                                                                 \
    "<Project "                                                                                    \
    "Sdk='Microsoft.NET.Sdk'><PropertyGroup><LangVersion>latest</LangVersion><NuGetAudit>false</"  \
    "NuGetAudit>" properties "</PropertyGroup><ItemGroup>" items "</ItemGroup></Project>"

TestSuite(projects, .init = require_msbuild);

Test(projects, a_solution_in_the_working_folder_is_built_and_checked_for_each_framework)
{
    test_file("All.slnx", "<Solution><Project Path='Acme/Acme.csproj'/><Project Path='a "
                          "$(b)/Helper.csproj'/></Solution>");
    test_file(
        "a $(b)/Helper.csproj",
        PROJECT("<TargetFramework>netstandard2.0</TargetFramework>",
                "<PackageReference Include='Microsoft.Bcl.AsyncInterfaces' Version='8.0.0'/>"));
    test_file(
        "a $(b)/Helper.cs",
        HELPER("(System.IAsyncDisposable)null is null && typeof(System.IAsyncDisposable).Assembly "
               "== typeof(object).Assembly ? value : default"));
    test_file("Acme/Acme.csproj",
              PROJECT("<TargetFrameworks>net99.0;net10.0;netstandard2.0</TargetFrameworks>",
                      "<ProjectReference Include='../a %24(b)/Helper.csproj'/>"));
    test_file("Acme/Job.cs", JOB("Acme", NEEDS_HELPER, "=> new() { state = new() };",
                                 "=>\n#if NET\nnew() { state = new() };\n#else\nnew();\n#endif",
                                 MAKES_STATE_ON_DEMAND));

    test_file("Directory.Build.props",
              "<Project><ItemGroup><SourceRoot "
              "Include='$(MSBuildThisFileDirectory)'/></ItemGroup></Project>");

    cli_result run = SMOKE("--property", "ContinuousIntegrationBuild=true");

    assert_status(run, 1);
    cr_assert_str_eq(frameworks_by_verdict(run), "pass: net10.0; fail: netstandard2.0; ");
    cr_assert_str_eq(member_text(report_subject(run, "Acme.Job<T>"), "target"), "Acme/Acme.csproj");
    cr_assert_eq(PROGRAM("grep", "-qa", "/_/Acme/", "Acme/bin/Release/net10.0/Acme.dll").status, 0);
    cr_assert_not_null(strstr(run.out, g_strconcat(test_folder(), "/Acme/Job.cs", NULL)));
    cr_assert_null(strstr(run.out, "\"/_/"));
    cr_assert(is_listed_as_unchecked(run, "Acme (net99.0)"));
    cr_assert_eq(member_count(run.json, "gaps"), 1, "Helper is no gap");
}

Test(projects, one_that_cannot_be_read_is_refused_with_the_first_error)
{
    assert_refused(SMOKE(test_file("Bad.csproj", "<Project>")), "error MSB4025");
    assert_refused(SMOKE("Bad.csproj", "--define", "A"), "--property");
    assert_refused(SMOKE("Bad.csproj", "--property", "A"), "NAME=VALUE");
}

Test(projects, a_folder_of_source_is_one_library_with_the_references_and_symbols_that_it_is_given)
{
    build_library("engine/Engine.dll",
                  "public static class Engine { public static T Pass<T>(T value) => value; }",
                  NULL);
    test_file("engine/native.dll", "not managed");
    test_file("package/Runtime/Job.cs", JOB("Acme", NEEDS_HELPER));
    test_file("package/Runtime/Helper.cs",
              HELPER("\n#if UNITY\nEngine.Pass(value)\n#else\ndefault\n#endif\n"));
    test_file("package/Samples~/Sample.cs", "not compiled");

    assert_status(SMOKE("package", "--define", "OTHER;UNITY", "--reference", "engine"), 0);
    assert_refused(SMOKE("package", "--define", "UNITY"),
                   "package/Runtime/Helper.cs:3: error CS0103");
    assert_refused(SMOKE("package", "--reference", "absent"), "--reference absent");

    cli_result run = SMOKE("package/Runtime/Helper.cs", "package/Runtime/Job.cs", "--define", "A");
    assert_status(run, 1);
    cr_assert_str_eq(member_text(report_subject(run, NULL), "target"), "package/Runtime/Job.cs");
    cr_assert_not_null(strstr(
        run.out, "run package/Runtime/Helper.cs package/Runtime/Job.cs --define A --replay"));
}

Test(projects, two_versions_of_a_file_are_each_a_library)
{
    cli_result run = SMOKE(test_file("Good.cs", SOUND_JOB("Acme")),
                           test_file("Bad.cs", JOB("Acme", LOSES_ITS_TASK)));

    cr_assert_str_eq(frameworks_by_verdict(run), "pass:; fail:; ");
}

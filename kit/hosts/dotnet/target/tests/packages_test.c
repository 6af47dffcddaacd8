#include "hosts/dotnet/tests/support.h"

#include <unistd.h>

#define NEEDS(id, version) "<dependency id='" id "' version='" version "'/>"
#define GROUP(framework, needs) "<group targetFramework='" framework "'>" needs "</group>"

/* Writes FOLDER/ID.VERSION.nupkg. Each name in the archive is followed by the path of its content.
 */
static char *package(const char *folder, const char *id, const char *version, const char *needs,
                     const char *const *entries)
{
    g_autofree char *nuspec = g_strdup_printf(
        "\xEF\xBB\xBF<?xml "
        "version='1.0'?><package><metadata><id>%s</id><version>%s</version><authors>A</"
        "authors><description>D</description><dependencies>%s</dependencies></metadata></package>",
        id, version, needs);
    test_file(g_strconcat("content/", id, ".nuspec", NULL), nuspec);
    for (; *entries; entries += 2)
        PROGRAM("install", "-D", entries[1], g_strconcat("content/", entries[0], NULL));
    char *path = test_file(g_strdup_printf("%s/%s.%s.nupkg", folder, id, version), "");
    cr_assert_eq(PROGRAM("sh", "-c",
                         "cd content && cmake -E tar c \"$0\" --format=zip $(find * -type f) && rm "
                         "-r ../content",
                         path)
                     .status,
                 0);
    return path;
}
#define PACKAGE(folder, id, version, needs, ...)                                                   \
    package(folder, id, version, needs, (const char *const[]){__VA_ARGS__, NULL})

TestSuite(packages, .init = require_msbuild);

Test(packages, nuget_chooses_the_versions_and_the_assets_of_dependencies)
{
    char *junk = test_file("junk", "junk");
    char *helper = build_library(
        "Helper.dll",
        "public static class Helper { public static T Pass<T>(T value) => one() == 1 ? value : "
        "default;"
        "[System.Runtime.InteropServices.DllImport(\"one\")] static extern int one(); }",
        "-r:System.Runtime.InteropServices.dll");
    PROGRAM("cc", "-shared", "-o", "libone.so", test_file("one.c", "int one(void) { return 1; }"));
    char *library = build_library("Acme.dll", JOB("Acme", NEEDS_HELPER), "-r:Helper.dll");
    PACKAGE("feed", "Helper", "1.0.0", "", "lib/net8.0/Helper.dll", junk);
    PACKAGE("feed", "Helper", "2.0.0-alpha", "", "lib/net8.0/Helper.dll", junk);
    PACKAGE("feed", "Helper", "2.0.0", "", "lib/net8.0/Helper.dll", junk,
            "runtimes/win/lib/net8.0/Helper.dll", junk, "runtimes/unix/lib/net99.0/Helper.dll",
            junk, "runtimes/unix/lib/net8.0/Helper.dll", helper);
    PACKAGE("feed", "Left", "1.0.0", NEEDS("Helper", "1.0.0"), "runtimes/linux/native/libone.so",
            "libone.so");
    PACKAGE("made", "Right", "1.0.0", NEEDS("Helper", "2.0.0-beta.1"), NULL);
    char *path =
        PACKAGE("made", "Acme", "1.0.0",
                GROUP("netstandard2.0", NEEDS("Absent", "1.0.0"))
                    GROUP("net8.0", NEEDS("Left", "1.0.0") NEEDS("Right", "1.0.0")),
                "lib/netstandard2.0/Acme.dll", library, "lib/net8.0/Acme.dll", junk,
                "runtimes/linux/lib/net8.0/Acme.dll", library, "ref/net10.0/Acme.dll", junk);
    test_file("nuget.config",
              "<configuration><packageSources><clear/><add key='f' "
              "value='feed'/></packageSources><config><add key='globalPackagesFolder' "
              "value='global'/></config></configuration>");

    assert_status(SMOKE(path, "--framework", "net8.0"), 0);
    cr_assert_str_empty(PROGRAM("ls", "global").out, "the user's packages folder is left alone");

    assert_refused(SMOKE(path, "--framework", "netstandard2.0"), "Unable to find package Absent");
}

Test(packages, each_framework_is_checked_or_a_gap_and_has_a_baseline_of_its_own)
{
    char *good = build_library("good/Acme.dll", SOUND_JOB("Acme"), NULL);
    char *bad = build_library("bad/Acme.dll", JOB("Acme", LOSES_ITS_TASK), NULL);
    char *path = PACKAGE(".", "Acme", "1.0.0", "", "lib/net8.0/Acme.dll", good,
                         "lib/net48/Acme.dll", good, "lib/netstandard2.0/Acme.dll", bad,
                         "lib/net99.0/Acme.dll", good, "lib/net8.0-windows7.0/Acme.dll", good);

    cli_result run = SMOKE(path);
    assert_status(run, 1);
    cr_assert_str_eq(frameworks_by_verdict(run), "pass: net48 net8.0; fail: netstandard2.0; ", "%s",
                     frameworks_by_verdict(run));
    cr_assert(is_listed_as_unchecked(run, "Acme (net99.0)"));
    cr_assert(is_listed_as_unchecked(run, "Acme (net8.0-windows7.0)"));
    cr_assert_not_null(strstr(run.out, ".nupkg --framework netstandard2.0 --replay "));
    assert_status(SMOKE(path, "--framework", "net8.0,net99.0"), 3);
    assert_refused(SMOKE(path, "--framework", "net9.0"), "net48, net8.0, ");

    cr_assert_eq(
        CLI("baseline", path, "--checkers", "rules", "--rule", "result-after-suspension").status,
        0);
    run = SMOKE(path);
    assert_status(run, 0);
    cr_assert_eq(member_count(run.json, "warnings"), 0, "%s", run.out);
    assert_status(SMOKE(bad, "--framework", "netstandard2.0"), 0);
    assert_status(SMOKE(bad, "--framework", "net8.0"), 1);
}

Test(packages, bad_ones_are_refused_in_one_line)
{
    char *junk = test_file("junk", "<junk");

    assert_refused(SMOKE(test_file("Text.nupkg", "text")), "not a NuGet package");
    PROGRAM("cmake", "-E", "tar", "c", "Bare.nupkg", "--format=zip", "junk");
    assert_refused(SMOKE("Bare.nupkg"), "no .nuspec");
    assert_refused(SMOKE(PACKAGE(".", "Spec", "1.0.0", "<junk", "lib/net8.0/A.dll", junk)),
                   ".nuspec is damaged");
    assert_refused(SMOKE(PACKAGE(".", "Tool", "1.0.0", "", "tools/A.dll", junk)),
                   "no assembly in lib");
    char *path = PACKAGE(".", "Junk", "1.0.0", "", "lib/net8.0/A.dll", junk);
    assert_refused(SMOKE(path), "Junk.1.0.0.nupkg: A.dll: not a .NET assembly");
    cr_assert_eq(truncate(path, 200), 0);
    assert_refused(SMOKE(path), "truncated");
}

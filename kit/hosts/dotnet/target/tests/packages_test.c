#include "hosts/dotnet/target/nuget.h"
#include "hosts/dotnet/tests/support.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#define NUSPEC(dependencies)                                                                       \
    "\xEF\xBB\xBF<?xml version=\"1.0\"?><package><metadata><dependencies>" dependencies            \
    "</dependencies></metadata></package>"

/* Each name in the archive is followed by the path of its content. */
static char *package(const char *name, const char *const *entries)
{
    char *path = test_file(name, "");
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_filename(zip, path);
    for (; *entries; entries += 2) {
        g_autofree char *content = NULL;
        gsize length = 0;
        cr_assert(g_file_get_contents(entries[1], &content, &length, NULL));
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, entries[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)length);
        archive_write_header(zip, entry);
        archive_write_data(zip, content, length);
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return path;
}
#define PACKAGE(name, ...) package(name, (const char *const[]){__VA_ARGS__, NULL})

Test(frameworks, are_ranked_as_nuget_prefers_them)
{
    const char *best_first[] = {
        "net10.0",        "net8.0",          "net5.0",         ".NETCoreApp3.1", "netcoreapp2.1",
        "netstandard2.1", ".NETStandard2.0", "netstandard1.3", "net48",          "net11.0"};
    for (size_t i = 1; i < G_N_ELEMENTS(best_first); i++)
        cr_assert_gt(awc_framework_rank(best_first[i - 1], 10),
                     awc_framework_rank(best_first[i], 10), "%s", best_first[i]);
    cr_assert_lt(awc_framework_rank("net10.0-windows10.0.19041", 10),
                 awc_framework_rank("netstandard2.0", 10));
    cr_assert_eq(awc_framework_rank("net11.0", 10), 0);
    cr_assert_eq(awc_framework_rank("uap10.0.18362", 10), 0);
}

TestSuite(packages, .init = require_dotnet);

Test(packages, the_best_framework_is_checked_with_dependencies_from_the_cache)
{
    build_library("packages/helper/1.10.0/lib/netstandard2.0/Helper.dll",
                  "public static class Helper { public static T Pass<T>(T value) => value; }",
                  NULL);
    char *junk = test_file("packages/helper/1.2.0/lib/netstandard2.0/Helper.dll", "too old");
    test_file("packages/middle/2.0.0/middle.nuspec",
              NUSPEC("<dependency id=\"Helper\" version=\"[1.9.0, )\"/>"));
    char *library = build_library(
        "Acme.dll",
        JOB("Acme", "Source.SetResult(result)", "Source.SetResult(Helper.Pass(result))"),
        "-r:packages/helper/1.10.0/lib/netstandard2.0/Helper.dll");
    char *nuspec =
        test_file("spec", NUSPEC("<group targetFramework=\".NETStandard2.0\"><dependency "
                                 "id=\"Helper\" version=\"1.0.0\"/></group>"
                                 "<group targetFramework=\"net8.0\"><dependency id=\"Middle\" "
                                 "version=\"2.0.0\"/></group>"));
    char *path = PACKAGE("Acme.nupkg", "Acme.nuspec", nuspec, "lib/netstandard2.0/Acme.dll", junk,
                         "lib/net8.0/Acme.dll", library, "lib/net8.0/../../Out.dll", junk,
                         "lib/net99.0/Acme.dll", junk, "ref/net10.0/Acme.dll", junk);

    g_setenv("NUGET_PACKAGES", "packages", TRUE);
    assert_status(SMOKE(path), 0);

    g_setenv("NUGET_PACKAGES", "elsewhere", TRUE);
    assert_refused(SMOKE(path), "needs Helper");
}

Test(packages, bad_ones_are_refused_in_one_line)
{
    char *nuspec = test_file("spec", NUSPEC(""));
    char *junk = test_file("junk", "<junk");

    assert_refused(SMOKE(test_file("Text.nupkg", "text")), "not a NuGet package");
    assert_refused(SMOKE(PACKAGE("Bare.nupkg", "lib/net8.0/A.dll", junk)), "no .nuspec");
    assert_refused(SMOKE(PACKAGE("Spec.nupkg", "A.nuspec", junk, "lib/net8.0/A.dll", junk)),
                   ".nuspec is damaged");
    assert_refused(SMOKE(PACKAGE("Future.nupkg", "A.nuspec", nuspec, "lib/net99.0/A.dll", junk)),
                   "no assembly that runs");
    char *path = PACKAGE("Junk.nupkg", "A.nuspec", nuspec, "lib/net8.0/A.dll", junk);
    assert_refused(SMOKE(path), "Junk.nupkg: A.dll: not a .NET assembly");
    cr_assert_eq(truncate(path, 200), 0);
    assert_refused(SMOKE(path), "truncated");
}

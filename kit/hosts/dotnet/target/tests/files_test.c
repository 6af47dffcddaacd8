/* Sources and assemblies as people really have them, and the cache. */
#include "hosts/dotnet/tests/support.h"

#include <glib/gstdio.h>

TestSuite(files, .init = require_msbuild);

Test(files, a_program_in_utf16_with_top_level_statements_is_compiled_and_not_run)
{
    GString *source =
        g_string_new("\xEF\xBB\xBF"
                     "unsafe { int* p = null; File.WriteAllText(\"ran\", \"é\"); }\n");
    g_string_append(
        source, JOB("Acme", "\n    public ", "\n    ", "    using System.Threading.Tasks;", ""));
    g_string_replace(source, "\n", "\r\n", 0);
    gsize length = 0;
    char *wide = g_convert(source->str, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL);
    binary_file("-a 'b' \"é\"/Job.CS", wide, length);

    assert_status(SMOKE("./-a 'b' \"é\"/Job.CS"), 0);
    cr_assert_not(test_file_exists("ran"));
}

Test(files, implicit_usings_do_not_break_a_file_that_was_written_without_them)
{
    assert_status(SMOKE(SOURCE_FILE("Job.cs",
                                    "\xEF\xBB\xBFusing Own; namespace Own { class Timer; }"
                                    "class Program { static Timer timer; static void Main() { } }",
                                    SOUND_JOB("Acme"))),
                  0);
}

Test(files, bad_files_are_refused_in_one_line)
{
    char *library = build_library("Acme.dll", SOUND_JOB("Acme"), "-refout:Reference.dll");
    size_t length = 0;
    char *bytes = read_binary_file(library, &length);

    assert_refused(SMOKE(test_file("Typo.cs", "class A\n{\n    int x = y;\n}\n")),
                   "Typo.cs:3: error CS0103");
    assert_refused(SMOKE(test_file("Latin.cs", "class Caf\xE9;")), "the file is not UTF-8");
    assert_refused(SMOKE(binary_file("Binary.cs", bytes, length)), "Binary.cs: not C# source");
    assert_refused(SMOKE(test_file("Text.dll", "class A;")), "Text.dll: not a .NET assembly");
    assert_refused(SMOKE("Reference.dll"), "a reference assembly");
    for (gsize kept = length - 1; kept > 0; kept /= 3)
        assert_refused(SMOKE(binary_file("Short.dll", bytes, kept)), "Short.dll: ");
    assert_refused(SMOKE(build_library("Other.dll", "class A;", "-platform:x86")),
                   "another processor");
}

Test(files, an_assembly_with_nothing_to_check_is_incomplete)
{
    assert_status(CHECK(build_library("Empty.dll", "public class A;", NULL)), 3);
}

Test(files, a_dependency_is_found_beside_the_target_and_a_change_in_it_is_seen)
{
    char *helper = build_library("lib/Helper.dll", HELPER("value"), NULL);
    char *library = build_library("lib/Acme.dll", JOB("Acme", NEEDS_HELPER), "-r:lib/Helper.dll");
    cli_result run = SMOKE(library);
    assert_status(run, 0);
    cr_assert_not_null(strstr(run.out, "Acme.dll.cs"), "the PDB gives the source file");

    build_library("lib/Helper.dll", HELPER("default"), NULL);
    assert_status(SMOKE(library), 1);

    build_library("lib/Helper.dll", "public static class Helper;", NULL);
    assert_incomplete(SMOKE(library), "Acme.Job<T>", "Helper.Pass");

    g_remove(helper);
    assert_incomplete(SMOKE(library), "Acme.Job<T>", "the assembly Helper");
}

Test(files, a_dependency_is_found_through_deps_json_and_the_settings_of_nuget)
{
    build_library("packages/helper/1.0.0/lib/net48/Helper.dll", HELPER("value"), NULL);
    test_file("packages/helper/1.0.0/lib/net35/Helper.dll", "too old");
    char *library = build_library("bin/Acme.dll", JOB("Acme", NEEDS_HELPER),
                                  "-r:packages/helper/1.0.0/lib/net48/Helper.dll");
    test_file("bin/Acme.deps.json",
              "{\"runtimeTarget\": {\"name\": \"t\"}, \"targets\": {\"t\": {\"Helper/1.0.0\": "
              "{\"runtimeTargets\": {\"runtimes/unix/lib/net8.0/Helper.dll\": {}}}}}}");
    test_file("NuGet.Config", "<configuration><config><add key='globalPackagesFolder' "
                              "value='packages'/></config></configuration>");
    g_unsetenv("NUGET_PACKAGES");
    assert_status(SMOKE(library), 0);

    PROGRAM("mv", "packages/helper/1.0.0/lib/net48/Helper.dll", "bin");
    build_library("bin/runtimes/unix/lib/net8.0/Helper.dll", HELPER("default"), NULL);
    assert_status(SMOKE(library), 1);
}

Test(files, the_cache_is_used_until_the_source_changes)
{
    char *entries = g_build_filename(test_folder(), "cache/entries", NULL);
    g_setenv("AWAITCHECK_CACHE", "cache", TRUE);
    char *source = test_file("Job.cs", SOUND_JOB("Acme"));
    assert_status(SMOKE(source), 0);
    test_file("Job.cs", SOUND_JOB("Acme"));
    assert_status(SMOKE(source), 0);
    cr_assert_str_eq(PROGRAM("sh", "-c", "ls \"$0\" | wc -l", entries).out, "1\n");

    test_file("Job.cs", JOB("Acme", LOSES_ITS_TASK));
    assert_status(SMOKE(source), 1);
}

Test(files, the_sdk_is_found_through_dotnet_root_and_its_absence_is_explained)
{
    g_setenv("PATH", test_folder(), TRUE);
    g_setenv("DOTNET_ROOT", g_path_get_dirname(AWC_DOTNET), TRUE);
    assert_status(SMOKE("bcl", "--type", "*.Task<*"), 0);

    g_unsetenv("DOTNET_ROOT");
    cli_result run = SMOKE("bcl");
    assert_status(run, 3);
    cr_assert_not_null(strstr(run.err, "DOTNET_ROOT"));
}

Test(files, a_preview_of_the_sdk_and_its_runtime_will_do)
{
    cli_result copy = PROGRAM(
        "sh", "-ec",
        "mkdir -p preview/sdk preview/shared/Microsoft.NETCore.App; cd preview; root=${0%/*}\n"
        "cp \"$0\" .; ln -s \"$root/host\" \"$root/packs\" .; major=${1##*/}; major=${major%%.*}\n"
        "ln -s \"$1\" sdk/$major.0.100-rc.1.2\n"
        "ln -s \"$(ls -d \"$root\"/shared/Microsoft.NETCore.App/$major.* | tail -n 1)\" "
        "shared/Microsoft.NETCore.App/$major.0.0-rc.1.2",
        AWC_DOTNET, AWC_DOTNET_SDK);
    assert_status(copy, 0);
    g_setenv("PATH", test_folder(), TRUE);
    g_setenv("DOTNET_ROOT", g_build_filename(test_folder(), "preview", NULL), TRUE);

    assert_status(SMOKE(test_file("Job.cs", SOUND_JOB("Acme"))), 0);
}

/* Follows each guide word for word: its `sh` blocks are run in one shell, and each line of a `text`
 * block has to be in the output of the block before it. */
#include "support.h"

#define END_OF_BLOCK "<end of block>"

static GStrv split_at_fences(const char *name)
{
    g_autofree char *path = g_build_filename(AWC_SOURCE_DIR, name, NULL);
    g_autofree char *page = read_file(path);
    return g_strsplit(page, "```", -1);
}

/* Returns all that the commands printed. */
static const char *follow(const char *guide, const char *set_up)
{
    g_auto(GStrv) pieces = split_at_fences(guide);
    g_autoptr(GString) script = g_string_new(set_up);
    g_string_prepend(script, "exec 2>&1\n");
    for (char **piece = pieces; *piece; piece++) {
        if (g_str_has_prefix(*piece, "sh\n"))
            g_string_append_printf(script, "%secho '" END_OF_BLOCK "'\n", *piece + strlen("sh\n"));
    }
    cli_result run = PROGRAM("env", "MSBUILDDISABLENODEREUSE=1", "UseSharedCompilation=false",
                             "DOTNET_CLI_TELEMETRY_OPTOUT=1", "bash", "-e", "-c", script->str,
                             guide, AWC_SOURCE_DIR, AWC_BUILD_DIR);
    assert_status(run, 0);

    g_auto(GStrv) outputs = g_strsplit(run.out, END_OF_BLOCK, -1);
    int block = -1;
    int promises = 0;
    for (char **piece = pieces; *piece; piece++) {
        block += g_str_has_prefix(*piece, "sh\n");
        if (!g_str_has_prefix(*piece, "text\n"))
            continue;
        g_auto(GStrv) lines = g_strsplit(*piece, "\n", -1);
        for (char **line = lines + 1; **line; line++, promises++)
            cr_expect(strstr(outputs[block], *line), "no \"%s\" in:\n%s", *line, outputs[block]);
    }
    cr_assert_gt(promises, 3);
    return run.out;
}

static const char install[] = "cmake --install \"$2\" --prefix usr >/dev/null\n"
                              "PATH=$PWD/usr/bin:$PATH\n"
                              "mkdir empty; cd empty\n";

Test(guides, check_a_c_runtime)
{
    follow("docs/guide-c.md", install);
}

Test(guides, check_a_cpp_coroutine_type)
{
    follow("docs/guide-cpp.md", install);
}

Test(guides, check_a_dotnet_library)
{
    require_msbuild();
    follow("docs/guide-dotnet.md",
           COPY_PACKAGES "export HOME=$PWD PACKAGES=$PWD/packages NuGetAudit=false\n"
                         "unset NUGET_PACKAGES DOTNET_CLI_HOME; PATH=$HOME/.dotnet/tools:$PATH\n"
                         /* MSBuild reads it as the property of that name. */
                         "export AWAITCHECK=$HOME/.dotnet/tools/awaitcheck\n"
                         "mkdir empty; cd empty\n" COPY_BROKEN_JOB);
}

Test(guides, find_a_race_in_your_own_test)
{
    require_msbuild();
    const char *output =
        follow("docs/guide-explore.md",
               "export PATH=$2/bin:$PATH NuGetAudit=false; mkdir empty; cd empty\n");

    g_auto(GStrv) readme = split_at_fences("README.md");
    char **example = readme;
    while (*example && !g_str_has_prefix(*example, "text\n"))
        example++;
    cr_assert_not_null(*example);
    cr_expect(strstr(output, *example + strlen("text\n")), "the README's finding is not in:\n%s",
              output);
}

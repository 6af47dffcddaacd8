/* The rewriter on real assemblies: what it writes has to compile, and to mean what it did. */
#include "testing/assertions.h"

#include <string.h>

#define KIT AWC_BUILD_DIR "/libexec/awaitcheck/dotnet/"
#define REWRITER "Awaitcheck.Rewriter.dll"
#define HOOKS KIT "Awaitcheck.Hooks.dll"
#define REWRITE_WITH(rewriter, folder, ...)                                                        \
    PROGRAM(AWC_DOTNET, "exec", rewriter, folder, HOOKS, __VA_ARGS__)

TestSuite(rewriter, .init = require_dotnet);

static const char *new_folder(const char *name)
{
    cr_assert_eq(PROGRAM("mkdir", name).status, 0);
    return g_build_filename(test_folder(), name, NULL);
}

/* A part of the runtime, which is ReadyToRun and has a strong name. */
static char *framework_assembly(const char *name)
{
    char *listing = PROGRAM(AWC_DOTNET, "--list-runtimes").out;
    char **found = g_regex_split_simple("Microsoft.NETCore.App (\\S+) \\[(.*)\\]",
                                        g_strrstr(listing, "Microsoft.NETCore.App "), 0, 0);
    return g_build_filename(found[2], found[1], name, NULL);
}

Test(rewriter, ready_to_run_and_strong_named_assemblies_still_compile)
{
    char *channels = framework_assembly("System.Threading.Channels.dll");
    char *concurrent = framework_assembly("System.Collections.Concurrent.dll");
    const char *folder = new_folder("out");

    cli_result run = REWRITE_WITH(KIT REWRITER, folder, channels, concurrent);

    assert_status(run, 0);
    cr_assert(strstr(read_file("out/sites.tsv"), "Interlocked.CompareExchange("));
    run = PROGRAM(AWC_DOTNET, "exec", COMPILE_ALL, HOOKS,
                  g_build_filename(folder, "System.Threading.Channels.dll", NULL),
                  g_build_filename(folder, "System.Collections.Concurrent.dll", NULL));
    assert_status(run, 0);
}

Test(rewriter, a_rewritten_rewriter_does_what_the_original_does)
{
    const char *first = new_folder("first");
    const char *second = new_folder("second");
#define ITSELF KIT REWRITER, KIT "Mono.Cecil.dll", KIT "Mono.Cecil.Rocks.dll"
    cr_assert_eq(REWRITE_WITH(KIT REWRITER, first, ITSELF).status, 0);
    cr_assert_neq(PROGRAM("cmp", KIT "Mono.Cecil.dll", "first/Mono.Cecil.dll").status, 0);
    PROGRAM("cp", "-r", "first", "program");
    PROGRAM("cp", HOOKS, KIT "Awaitcheck.Rewriter.runtimeconfig.json", "program");

    cli_result run = REWRITE_WITH("program/" REWRITER, second, ITSELF);

    assert_status(run, 0);
    run = PROGRAM("diff", "-r", "first", "second");
    assert_status(run, 0);
}

Test(rewriter, a_damaged_assembly_is_bad_input_in_one_line)
{
    assert_error(REWRITE_WITH(KIT REWRITER, new_folder("out"), test_file("x.dll", "MZ")),
                 "is invalid");
}

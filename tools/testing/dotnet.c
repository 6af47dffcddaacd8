#include "dotnet.h"
#include "assertions.h"

#define COMPILE(...)                                                                               \
    assert_status(PROGRAM(AWC_DOTNET, "exec", AWC_DOTNET_SDK "/Roslyn/bincore/csc.dll", "-nologo", \
                          "-noconfig", "-nostdlib", "-optimize", "-lib:" AWC_DOTNET_PACK,          \
                          "-r:System.Runtime.dll", "-r:System.Threading.dll", __VA_ARGS__),        \
                  0)

char *build_library(const char *path, const char *source, const char *option)
{
    g_autofree char *name = g_strconcat(path, ".cs", NULL);
    g_autofree char *output = g_strconcat("-out:", path, NULL);
    COMPILE("-target:library", "-debug:portable", output, test_file(name, source), option);
    return g_build_filename(test_folder(), path, NULL);
}

cli_result run_csharp(const char *source, const char *library)
{
    g_autofree char *reference = library ? g_strconcat("-r:", library, NULL) : NULL;
    if (library)
        assert_status(PROGRAM("cp", library, "."), 0);
    COMPILE("-warnaserror", "-r:System.Console.dll", "-out:Program.dll",
            test_file("Program.cs", source), reference);
    return PROGRAM(AWC_DOTNET, "exec", "--runtimeconfig", RUNTIME_CONFIG, "Program.dll");
}

void build_project(const char *folder, const char *artifacts)
{
    static const char script[] =
        "[ -e \"$2/built\" ] && [ -z \"$(find \"$1\" -name '*.cs*' -newer \"$2/built\")\" ] && "
        "exit\n"
        "\"$0\" build \"$1\" --artifacts-path \"$2\" --disable-build-servers && touch \"$2/built\"";
    g_mkdir_with_parents(artifacts, 0755);
    assert_status(PROGRAM("flock", artifacts, "sh", "-c", script, AWC_DOTNET, folder, artifacts),
                  0);
}

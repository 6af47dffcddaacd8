using System;
using System.IO;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>Writes copies of assemblies in which every step that another thread could observe
/// first calls a hook, and the table that says where each of those calls is.</summary>
internal static class Program
{
    private const int BadInput = 2;

    private static int Main(string[] arguments)
    {
        if (arguments.Length < 3)
        {
            Console.Error.WriteLine("usage: Awaitcheck.Rewriter FOLDER HOOKS (--runtime | ASSEMBLY...)");
            return BadInput;
        }

        try
        {
            using var hooks = ModuleDefinition.ReadModule(arguments[1]);
            if (arguments[2] == "--runtime")
                PrivateRuntime.Write(arguments[0], hooks);
            else
                Rewrite(arguments[0], hooks, arguments[2..]);
            return 0;
        }
        catch (Exception error)
        {
            // Cecil meets damaged and obfuscated input with exceptions of any type.
            Console.Error.WriteLine(error.Message.ReplaceLineEndings(" "));
            return error is IOException or UnauthorizedAccessException or OutOfMemoryException ? 1 : BadInput;
        }
    }

    private static void Rewrite(string folder, ModuleDefinition hooks, string[] paths)
    {
        using var assemblies = new AssemblySet(paths);
        using var sites = new SiteTable(folder, first: 0);
        var scenario = ScenarioCalls.In(Path.GetDirectoryName(paths[0])!);
        foreach (ModuleDefinition module in assemblies.Modules)
        {
            var rewriter = new TypeRewriter(
                assemblies, new(hooks, (hook, _) => module.ImportReference(hook)), sites, isFramework: false, scenario);
            foreach (TypeDefinition type in module.GetTypes().ToList())
                rewriter.Rewrite(type);
        }
        assemblies.Write(folder);
    }
}

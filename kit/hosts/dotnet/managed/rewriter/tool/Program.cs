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
            Console.Error.WriteLine("usage: Awaitcheck.Rewriter FOLDER HOOKS ASSEMBLY...");
            return BadInput;
        }

        try
        {
            Rewrite(arguments[0], arguments[1], arguments[2..]);
            return 0;
        }
        catch (Exception error)
        {
            // Cecil meets damaged and obfuscated input with exceptions of any type.
            Console.Error.WriteLine(error.Message.ReplaceLineEndings(" "));
            return error is IOException or UnauthorizedAccessException or OutOfMemoryException ? 1 : BadInput;
        }
    }

    private static void Rewrite(string folder, string hooksPath, string[] paths)
    {
        using var assemblies = new AssemblySet(paths);
        using var hooksModule = ModuleDefinition.ReadModule(hooksPath);
        using var sites = new SiteTable(Path.Combine(folder, "sites.tsv"));
        var framework = new FrameworkCalls(assemblies);
        var statics = new StaticsRewriter(assemblies);

        foreach (ModuleDefinition module in assemblies.Modules)
        {
            var hooks = new HookLibrary(hooksModule, module);
            var methods = new MethodRewriter(assemblies, hooks, sites, framework, statics);
            foreach (TypeDefinition type in module.GetTypes().ToList())
            {
                foreach (MethodDefinition method in type.Methods.Where(method => method.HasBody))
                    methods.Rewrite(method);
                StaticsRewriter.MakeRenewable(type, hooks);
            }
        }
        foreach (ModuleDefinition module in assemblies.Modules)
            StaticsRewriter.MakeWritable(module);

        assemblies.Write(folder);
    }
}

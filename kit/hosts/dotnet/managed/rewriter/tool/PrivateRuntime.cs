using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>Writes a .NET installation that has the running runtime alone, with its means of
/// concurrency rewritten. Every other file is a link to the original.</summary>
internal static class PrivateRuntime
{
    // It loads the core library from beside its own real path.
    private const string Engine = "libcoreclr.so";

    public static void Write(string root, ModuleDefinition hooks)
    {
        var original = new DirectoryInfo(Path.TrimEndingDirectorySeparator(RuntimeEnvironment.GetRuntimeDirectory()));
        string folder = Directory.CreateDirectory(Path.Join(root, "shared", "Microsoft.NETCore.App", original.Name)).FullName;
        IEnumerable<string> names = Framework.Libraries.Prepend(Framework.CoreLibrary);
        using var assemblies = new AssemblySet(names.Select(name => Path.Join(original.FullName, name + ".dll")));
        using var sites = new SiteTable(root, Framework.FirstSite);

        foreach (ModuleDefinition module in assemblies.Modules)
        {
            CoreLibrary? core = module.Assembly.Name.Name == Framework.CoreLibrary ? new(module, hooks) : null;
            var rewriter = new TypeRewriter(
                assemblies, core?.Hooks ?? new(hooks, (hook, _) => module.ImportReference(hook)), sites, isFramework: true);
            foreach (TypeDefinition type in module.GetTypes().Where(type => IsWanted(type, core != null)).ToList())
                rewriter.Rewrite(type);
            core?.CheckInternals();
            core?.Intercept();
            if (core != null)
                Precompilation.LeaveRestToJit(module);
        }
        assemblies.Write(folder);

        File.Copy(Path.Join(original.FullName, Engine), Path.Join(folder, Engine));
        foreach (FileInfo file in original.EnumerateFiles().Where(file => !File.Exists(Path.Join(folder, file.Name))))
            File.CreateSymbolicLink(Path.Join(folder, file.Name), file.FullName);
    }

    private static bool IsWanted(TypeDefinition type, bool isCore)
    {
        TypeReference outermost = Signatures.Outermost(type);
        return ((TypeDefinition)outermost).BaseType?.Name != "EventSource" &&
               (!isCore || Framework.IsRewritten(outermost.Namespace, outermost.Name));
    }
}

using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>The methods of Awaitcheck.Hooks, as one module refers to them.</summary>
internal sealed class HookLibrary(ModuleDefinition hooks, ModuleDefinition module)
{
    private readonly Dictionary<string, MethodReference> imported = [];
    private readonly ILookup<string, MethodDefinition> standIns =
        TypeOf(hooks, "StandIns").Methods.ToLookup(method => method.Name);

    /// <summary>The hook with a name such as "Accesses.Read".</summary>
    public MethodReference this[string name]
    {
        get
        {
            if (!imported.TryGetValue(name, out MethodReference? hook))
            {
                string[] parts = name.Split('.');
                imported[name] = hook = module.ImportReference(
                    TypeOf(hooks, parts[0]).Methods.Single(method => method.Name == parts[1]));
            }
            return hook;
        }
    }

    /// <summary>The hook that replaces a framework method, or null. It has the type's and the
    /// method's names joined, and takes the receiver, the same parameters and the site.</summary>
    public MethodReference? StandInFor(MethodReference method)
    {
        if (method.DeclaringType.Namespace != "System.Threading")
            return null;
        MethodDefinition? standIn = standIns[method.DeclaringType.Name + method.Name]
            .FirstOrDefault(candidate => TypeNames(candidate)
                .Skip(method.HasThis ? 1 : 0).SkipLast(1).SequenceEqual(TypeNames(method)));
        return standIn == null ? null : module.ImportReference(standIn);
    }

    private static IEnumerable<string> TypeNames(MethodReference method) =>
        method.Parameters.Select(parameter => parameter.ParameterType.FullName);

    private static TypeDefinition TypeOf(ModuleDefinition hooks, string name) =>
        hooks.GetType("Awaitcheck.Hooks", name);
}

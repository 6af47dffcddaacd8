using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>The methods of Awaitcheck.Hooks. `import` makes one callable from the module that is
/// being rewritten, and is also given the method that it replaces, or null.</summary>
internal sealed class HookLibrary(ModuleDefinition hooks,
                                  Func<MethodDefinition, MethodReference?, MethodReference> import)
{
    private readonly Dictionary<MethodDefinition, MethodReference> imported = [];
    private readonly Dictionary<string, MethodDefinition> byName = [];
    private readonly ILookup<(string Type, string Method), MethodDefinition> standIns =
        Marked(hooks, "ReplacesAttribute").ToLookup(each => (each.Type, each.Method), each => each.Hook);

    /// <summary>The hook with a name such as "Accesses.Read".</summary>
    public MethodReference this[string name]
    {
        get
        {
            if (!byName.TryGetValue(name, out MethodDefinition? hook))
            {
                string[] parts = name.Split('.');
                byName[name] = hook = hooks.GetType("Awaitcheck.Hooks", parts[0]).Methods
                    .Single(method => method.Name == parts[1]);
            }
            return Import(hook);
        }
    }

    /// <summary>Each hook with the attribute, and the method of the framework that this names.</summary>
    public static IEnumerable<(MethodDefinition Hook, string Type, string Method)> Marked(
        ModuleDefinition hooks, string attribute) =>
        from hook in hooks.Types.SelectMany(type => type.Methods)
        from mark in hook.CustomAttributes
        where mark.AttributeType.Name == attribute
        select (hook, (string)mark.ConstructorArguments[0].Value, (string)mark.ConstructorArguments[1].Value);

    public MethodReference Import(MethodDefinition hook, MethodReference? replaced = null) =>
        imported.TryGetValue(hook, out MethodReference? known) ? known : imported[hook] = import(hook, replaced);

    /// <summary>The hook that replaces a framework method, or null.</summary>
    public MethodReference? StandInFor(MethodReference method)
    {
        if (method.DeclaringType.IsGenericInstance)
            return null;
        MethodDefinition? standIn = standIns[(method.DeclaringType.FullName, method.Name)]
            .FirstOrDefault(candidate => TypeNames(candidate)
                .Skip(method.HasThis ? 1 : 0).SkipLast(1).SequenceEqual(TypeNames(method)));
        return standIn == null ? null : Import(standIn, method);
    }

    private static IEnumerable<string> TypeNames(MethodReference method) =>
        method.Parameters.Select(parameter => parameter.ParameterType.FullName);
}

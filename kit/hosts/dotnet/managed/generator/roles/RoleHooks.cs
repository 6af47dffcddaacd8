using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>The hooks for a role that belong to one subject, out of files that may adapt several.</summary>
internal sealed class RoleHooks(World world, Candidate candidate, INamedTypeSymbol type, List<AdapterFile> adapters)
{
    /// <summary>The hooks that give a subject its role.</summary>
    public static readonly (string Hook, Role Role)[] Deciding =
    [
        ("CreateEvent", Role.Event), ("CreateSemaphore", Role.Semaphore), ("CreateQueue", Role.Queue), ("CreateSequence", Role.Sequence),
        ("Wrap", Role.Wrapper), ("Switch", Role.Switch), ("WhenAll", Role.Combinator), ("WhenAny", Role.Combinator), ("Guard", Role.Combinator),
    ];

    public IEnumerable<IMethodSymbol> Named(string name)
    {
        Role? role = Deciding.Where(pair => pair.Hook == name).Select(pair => (Role?)pair.Role).FirstOrDefault();
        return (candidate.Method is not null) != (role == Role.Combinator) ? []
            : Bound(name).Where(pair => role is null or Role.Combinator || IsOwn(pair.Adapter, pair.Hook)).Select(pair => pair.Adapter.NoteUse(pair.Hook));
    }

    // A later entry of the configuration wins.
    private IEnumerable<(AdapterFile Adapter, IMethodSymbol Hook)> Bound(string name) => Enumerable.Reverse(adapters)
        .SelectMany(adapter => adapter.Hooks.Where(hook => hook.Name == name).Select(hook => (adapter,
            hook.Arity == 1 && candidate.Method is null ? hook.Construct(type.AllTypeArguments().LastOrDefault() ?? world.Integer) : hook)));

    // A hook may also make something that only stands for the subject, such as a class of the adapter's own.
    private bool IsOwn(AdapterFile adapter, IMethodSymbol hook) => world.Converts(hook.ReturnType, type)
        || (!adapter.Adapts(hook.ReturnType.OriginalDefinition.Spelling())
            && !Deciding.SelectMany(pair => Bound(pair.Hook)).Any(other => world.Converts(other.Hook.ReturnType, type)));
}

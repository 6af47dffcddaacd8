using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Recognises an awaitable that is made from a task, or from a place to go on in.</summary>
internal static class Wrappers
{
    private const string Context = "global::System.Threading.SynchronizationContext";

    public static RoleShape? FindWrapper(MemberFinder members)
    {
        foreach (Callable maker in Makers(members, "Wrap"))
        {
            int tasks = 0;
            string? code = maker.Call(special: parameter => Inputs.Convert(members.World, parameter.Type, "source.Task") is { } task && ++tasks == 1 ? task : null);
            if (code is null || tasks != 1 || Awaitable.Find(members.World, maker.Returns) is not { } awaitable)
            {
                continue;
            }
            bool givesResult = !awaitable.IsValueless && maker.Parameters.Any(parameter => parameter.Type is INamedTypeSymbol { Arity: 1 });
            return new RoleShape(Role.Wrapper, true)
            {
                Source = new Source(maker.Returns, givesResult ? members.World.Integer : null, true, $$"""
                    var source = new {{Inputs.SourceType}}();
                    Task = {{code}};
                    KeepSource(number => FinishInput(source, (int)number, null), error => FinishInput(source, 0, error));
                    {{Inputs.FinishInput}}
                    """),
            };
        }
        return null;
    }

    public static RoleShape? FindSwitch(MemberFinder members)
    {
        if (members.DeclaredRole is null && Destination(members.Type, "use") is { } itself && Awaitable.Find(members.World, members.Type) is not null)
        {
            return Switch(members.Type, Destination(members.Type, null)!, new Overload(Member.Switch, "GetAwaiter", itself, members.Type) { Traits = OverloadTraits.Context });
        }
        foreach (Callable maker in Makers(members, "Switch"))
        {
            string name = maker.Name + maker.Returns.Name;
            bool hasDestination = maker.Parameters.Any(parameter => Destination(parameter.Type, null) is not null);
            if (maker.Call(special: parameter => Destination(parameter.Type, null)) is { } code
                && (hasDestination || members.DeclaredRole is not null || name.Mentions("Yield", "Switch", "ThreadPool", "Background")))
            {
                return Switch(maker.Returns, code, !hasDestination && !name.Mentions("ThreadPool", "Background") ? null
                    : Overload.Calling(Member.Switch, maker, maker.Call(special: parameter => Destination(parameter.Type, "use"))!) with { Traits = hasDestination ? OverloadTraits.Context : 0 });
            }
        }
        return null;
    }

    private static RoleShape Switch(ITypeSymbol awaitable, string code, Overload? toDestination) => new(Role.Switch, true)
    {
        Source = new Source(awaitable, null, false, $"Task = {code};"),
        Overloads = toDestination is null ? [] : [toDestination],
    };

    // Without an invocation to take it from, the destination is the thread pool.
    private static string? Destination(ITypeSymbol type, string? invocation) => type.Name switch
    {
        "TaskScheduler" => invocation is null ? "global::System.Threading.Tasks.TaskScheduler.Default" : invocation + ".Scheduler",
        "SynchronizationContext" => invocation is null ? $"new {Context}()" : invocation + ".Context",
        _ => null,
    };

    // The methods come first, since a constructor may leave out what they add.
    private static IEnumerable<Callable> Makers(MemberFinder members, string hookName)
    {
        World world = members.World;
        if (members.Hooks(hookName).Any() || !Discovery.HasGetAwaiter(members.Type))
        {
            return members.Hooks(hookName).Select(hook => Inputs.OverIntegers(world, hook)).OfType<IMethodSymbol>().Select(Callable.Static);
        }
        string? declared = members.Declared("create");
        return members.StaticMakers(name => name == (declared ?? name))
            .Concat(declared is null ? members.Constructors() : []);
    }
}

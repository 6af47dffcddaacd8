using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Recognises the overloads of a method such as WhenAll, WhenAny or WithCancellation.</summary>
internal static class Combinators
{
    private const int AnyNumber = -1;

    private static readonly (Member Member, string Part, string[] Names)[] Kinds =
    [
        (Member.WhenAll, "when-all", ["WhenAll", "WhenAllAsync", "All", "AllAsync", "WaitAllAsync"]),
        (Member.WhenAny, "when-any", ["WhenAny", "WhenAnyAsync", "Any", "AnyAsync", "WaitAnyAsync", "Race", "RaceAsync"]),
        (Member.Guard, "guard", ["WithCancellation", "WithCancellationAsync", "AttachExternalCancellation", "WaitAsync", "WithTimeout", "WithTimeoutAsync", "Timeout", "TimeoutAsync", "TimeoutAfter"]),
    ];

    public static IEnumerable<string> NamesIn(INamedTypeSymbol type) => Kinds.SelectMany(kind => kind.Names).Intersect(type.MemberNames);

    public static RoleShape? Find(MemberFinder members)
    {
        List<Overload> overloads = [.. Kinds.SelectMany(kind => members.Hooks(kind.Member.ToString()).SelectMany(hook => OverloadsOf(members.World, kind.Member, hook)))];
        if (overloads.Count == 0)
        {
            string name = members.MethodName!;
            overloads = [.. Kinds.Where(kind => members.Declared(kind.Part) == name).Concat(Kinds.Where(kind => kind.Names.Contains(name))).Take(1)
                .SelectMany(kind => members.Type.GetMembers(name).OfType<IMethodSymbol>().Where(method => method.IsReachable())
                    .SelectMany(method => OverloadsOf(members.World, kind.Member, method)))];
        }
        return overloads.Count == 0 ? null : new RoleShape(Role.Combinator, true)
        {
            Overloads = [.. overloads.OrderBy(overload => overload.Traits.HasFlag(OverloadTraits.Timeout)).ThenBy(overload => overload.Inputs)],
        };
    }

    private static IEnumerable<Overload> OverloadsOf(World world, Member member, IMethodSymbol declared)
    {
        if (Inputs.OverIntegers(world, declared) is not { } method || Awaitable.Find(world, method.ReturnType) is not { Fault: null })
        {
            yield break;
        }
        int inputs = 0;
        HashSet<int> arities = [];
        string? Next(ITypeSymbol type)
        {
            string? one = inputs == AnyNumber ? null : Inputs.Convert(world, type, $"use.Inputs[{inputs}]");
            string? all = one is null && inputs == 0 ? Inputs.ConvertAll(world, type) : null;
            arities.UnionWith(one is null ? [] : [((INamedTypeSymbol)type).Arity]);
            inputs = one is not null ? inputs + 1 : all is not null ? AnyNumber : inputs;
            return one ?? all;
        }

        string? receiver = method.IsStatic ? null : Next(method.ContainingType);
        Callable callable = method.IsStatic ? Callable.Static(method) : new Callable(method, $"{receiver}.{method.NameCode()}");
        OverloadTraits traits = (callable.TakesToken ? OverloadTraits.Token : 0) | (callable.TakesTimeout ? OverloadTraits.Timeout : 0);
        if ((method.IsStatic || receiver is not null) && callable.Call(traits, parameter => Next(parameter.Type)) is { } code
            && (member == Member.Guard ? inputs == 1 && traits != 0 : inputs != 0))
        {
            // If only some inputs have results, there is no telling which place is whose.
            yield return Overload.Calling(member, callable, code) with { Traits = traits, Inputs = inputs, Reading = arities.Count > 1 ? Reading.Nothing : Reading.Results };
        }
    }
}

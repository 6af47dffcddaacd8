using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Where the members that the kit calls are written, each under the name of its awc_member_place.</summary>
internal static class MemberPlaces
{
    private const int MaxMembers = 40;

    private static readonly string[] BuilderMembers = ["Create", "Start", "AwaitOnCompleted", "AwaitUnsafeOnCompleted", "SetResult", "SetException"];

    /// <summary>For each, its name, its line and its file.</summary>
    public static IEnumerable<string> Of(Plan plan) => Members(plan)
        .Select(member => member.Symbol is not null && plan.World.Target.LocateMember(member.Symbol) is var (file, line) ? $"{member.Name} {line} {file}" : null)
        .OfType<string>().Take(MaxMembers);

    private static IEnumerable<(string Name, ISymbol? Symbol)> Members(Plan plan)
    {
        INamedTypeSymbol type = plan.Candidate.Type;
        foreach (string name in BuilderMembers)
        {
            yield return (name, Find([plan.Candidate.Builder], name));
        }

        // The framework's awaiter of a ValueTask only forwards to the source.
        ITypeSymbol? awaiter = plan.Default?.Awaitable?.Awaiter;
        ITypeSymbol?[] owners = [awaiter is not null && plan.World.Target.ImageOf(awaiter) is not null ? awaiter : type];
        yield return ("IsCompleted", Find(owners, "IsCompleted", "GetStatus"));
        yield return ("OnCompleted", Find(owners, "OnCompleted"));
        yield return ("UnsafeOnCompleted", Find(owners, "UnsafeOnCompleted", "OnCompleted"));
        yield return ("GetResult", Find(owners, "GetResult"));
        yield return ("Status", Find([plan.Default?.Task], "Status"));

        if (!plan.HasBuilder)
        {
            yield return ("Source.SetResult", Find([type], Sources.SucceedNames));
            yield return ("Source.SetException", Find([type], Sources.FailNames));
            yield return ("Source.TrySetResult", Find([type], Answering(Sources.SucceedNames)));
            yield return ("Source.TrySetException", Find([type], Answering(Sources.FailNames)));
            yield return ("Source.Reset", Find([type], "Reset"));
        }

        // What an overload calls through an interface is most likely the type's, or that of a holder or an enumerator in it.
        RoleShape? shape = plan.Default?.Shape;
        ITypeSymbol?[] implementers = [.. type.GetTypeMembers(), shape?.Instance, type];
        foreach ((Overload overload, int index) in (shape?.Overloads ?? []).Select((overload, index) => (overload, index)))
        {
            if (overload.Member is > Member.Create and < Member.NewToken)
            {
                ISymbol? symbol = overload.Method is { IsAbstract: false } method ? method : Find(implementers, overload.Name);
                yield return ($"overload-{index}", symbol);
                yield return ("Release", overload.Member == Member.Release ? symbol : null);
            }
        }
    }

    private static string[] Answering(string[] names) => [.. names.Where(name => name.StartsWith("Try", StringComparison.Ordinal))];

    // A member may be inherited, or implement an interface explicitly.
    private static ISymbol? Find(ITypeSymbol?[] owners, params string[] names) => names
        .SelectMany(name => owners.OfType<ITypeSymbol>().SelectMany(owner => owner.OriginalDefinition.Lineage()).SelectMany(part => part.GetMembers())
            .Where(member => !member.IsAbstract && (member.Name == name || member.Name.EndsWith("." + name, StringComparison.Ordinal))))
        .FirstOrDefault();
}

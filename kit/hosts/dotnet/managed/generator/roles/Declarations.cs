using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A declared role is binding, so one that cannot be met is a mistake in the configuration.</summary>
internal static class Declarations
{
    public static void Check(Candidate candidate, Declaration declaration, Binding? binding)
    {
        string role = declaration.Role.ToString().ToLowerInvariant();
        if (binding?.Shape is not { } shape)
        {
            throw new InputException($"{declaration.Place}: {candidate.Name} cannot be driven as a {role}, which needs {Needs(declaration.Role)} (docs/roles.md)");
        }
        Source? source = shape.Source;
        string[] code = [.. shape.Overloads.Select(overload => overload.Code), source?.Code ?? "", source?.TryCode ?? "", source?.ResetCode ?? ""];
        foreach ((string part, string name) in declaration.Members)
        {
            if (!code.Any(use => use.Contains(".@" + name, System.StringComparison.Ordinal)))
            {
                throw new InputException($"{declaration.Place}: {candidate.Name} has no member {name} that the kit can call as the `{part}` of a {role} (docs/roles.md)");
            }
        }
    }

    private static string Needs(Role role) => role switch
    {
        Role.Source => "a way to make one, and members for `succeed` and `task`",
        Role.Wrapper => "a constructor or a `create` that takes a task",
        Role.Switch => "a constructor or a `create` that takes nothing, a scheduler or a context",
        Role.Event => "a way to make one, and members for `wait` and `set`",
        Role.Semaphore => "a way to make one, and members for `wait` and `release`",
        Role.Queue => "a way to make one, and members for `wait` and `put`",
        Role.Combinator => "a method that takes tasks, named as `when-all`, `when-any` or `guard`",
        _ => "a constructor or a `create` that takes a producer or another sequence",
    };
}

using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>How generated code turns what a member gave into an outcome: a method of the driver's Invocation.</summary>
internal enum Reading
{
    Answer,
    Item,
    Results,
    Nothing,
}

/// <summary>An awc_overload. Its code has the placeholders that kit/core/role.h describes.</summary>
/// <param name="Returns">Null for void.</param>
internal sealed record Overload(Member Member, string Name, string Code, ITypeSymbol? Returns)
{
    public OverloadTraits Traits { get; init; }

    /// <summary>What it calls, if that is one method.</summary>
    public IMethodSymbol? Method { get; init; }

    public int Inputs { get; init; }

    public Reading Reading { get; init; }

    /// <summary>What to read, in terms of the <c>value</c> that the code gave.</summary>
    public string Result { get; init; } = "value";

    public static Overload Calling(Member member, Callable method, string code) =>
        new(member, method.Name, code, method.Returns is { SpecialType: SpecialType.System_Void } ? null : method.Returns) { Method = method.Method };
}

/// <summary>A role that a type or a method has, and the code that uses it so.</summary>
internal sealed record RoleShape(Role Role, bool IsGuessed)
{
    /// <summary>What makes its awaitable for the awaiter's rules, or null if that is the framework's Task.</summary>
    public Source? Source { get; init; }

    public List<Overload> Overloads { get; init; } = [];

    /// <summary>The type that $x stands for.</summary>
    public ITypeSymbol? Instance { get; init; }

    /// <summary>The type of a queue's or a sequence's items.</summary>
    public ITypeSymbol? Item { get; init; }

    /// <summary>The types that are checked through it.</summary>
    public IEnumerable<ITypeSymbol> Awaitables => Overloads.Select(overload => overload.Returns).Append(Source?.Task).OfType<ITypeSymbol>();

    /// <summary>The first role that fits, of the one that is declared or else of all.</summary>
    public static RoleShape? Find(MemberFinder members)
    {
        (Role Role, Func<MemberFinder, RoleShape?> Find)[] finders = members.MethodName is not null ? [(Role.Combinator, Combinators.Find)] :
        [
            (Role.Source, Sources.FindConventional),
            (Role.Semaphore, Coordination.FindSemaphore),
            (Role.Queue, Coordination.FindQueue),
            (Role.Event, Coordination.FindEvent),
            (Role.Source, Sources.FindAny),
            (Role.Wrapper, Wrappers.FindWrapper),
            (Role.Switch, Wrappers.FindSwitch),
            (Role.Sequence, Sequences.Find),
        ];
        RoleShape? shape = finders.Where(finder => (members.DeclaredRole ?? finder.Role) == finder.Role)
            .Select(finder => finder.Find(members)).FirstOrDefault(found => found is not null);
        return shape is null ? null : shape with
        {
            IsGuessed = shape.IsGuessed && members.DeclaredRole is null,
            Overloads = [.. shape.Overloads, .. KitOverloads(members.World, shape)],
        };
    }

    private static IEnumerable<Overload> KitOverloads(World world, RoleShape shape)
    {
        ITypeSymbol anything = world.Compilation.ObjectType;
        if (shape.Overloads.Exists(overload => overload.Traits.HasFlag(OverloadTraits.Token)))
        {
            yield return new Overload(Member.NewToken, "CancellationTokenSource", "new global::System.Threading.CancellationTokenSource()", anything);
            yield return new Overload(Member.Cancel, "Cancel", "$s.Cancel()", null);
            yield return new Overload(Member.HasRegistration, "HasRegistration", "Invocation.HasRegistration($s)", anything);
        }
        if (shape.Role == Role.Sequence || shape.Overloads.Exists(overload => overload.Member is >= Member.WhenAll and <= Member.Guard))
        {
            yield return new Overload(Member.NewInput, "TaskCompletionSource", $"new {Inputs.SourceType}()", anything);
            yield return new Overload(Member.FinishInput, "SetResult", $"FinishInput(({Inputs.SourceType})use.Instance, (int)use.Number, use.Error)", null);
        }
        if (shape.Role == Role.Sequence)
        {
            yield return new Overload(Member.ProducerStarts, "Starts", "use.Producer.Starts", anything) { Reading = Reading.Item };
            yield return new Overload(Member.ProducerEnds, "Ends", "use.Producer.Ends", anything) { Reading = Reading.Item };
        }
    }
}

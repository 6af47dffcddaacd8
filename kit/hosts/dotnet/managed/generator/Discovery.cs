using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

internal enum Kind
{
    /// <summary>A type whose attribute names a builder, or one that the compiler knows.</summary>
    TaskType,

    /// <summary>A builder that no type points at, for use on single methods.</summary>
    Builder,

    VoidBuilder,

    /// <summary>An awaitable with no builder, or something that makes one.</summary>
    Awaitable,
}

/// <summary>A type that is a subject. Its builder is as the attribute spells it, so perhaps unbound.</summary>
/// <param name="Method">The name of a combinator, of which the type is only the home.</param>
internal sealed record Candidate(INamedTypeSymbol Type, Kind Kind, INamedTypeSymbol? Builder = null, string? Method = null)
{
    public string Name { get; } = Type.Spelling() + (Method is null ? "" : "." + Method);

    /// <summary>A task type or a builder has it as a field, so it may not be meant to work alone.</summary>
    public bool IsHeld { get; init; }
}

/// <summary>Finds the subjects among a target's types.</summary>
internal static class Discovery
{
    public static List<Candidate> Find(World world)
    {
        if (world.Target.Request.IsFramework)
        {
            return FrameworkSubjects(world);
        }
        List<Candidate> found = [.. world.Types.Concat(ExtendedTypes(world).Where(type => !HasGetAwaiter(type))).Select(AsTaskType).OfType<Candidate>()];
        var taken = new HashSet<ISymbol?>(SymbolEqualityComparer.Default);
        taken.UnionWith(found.SelectMany(candidate => new[] { candidate.Type, candidate.Builder?.OriginalDefinition }));

        // What a builder is made of is checked through it, and may not be meant to work alone.
        taken.UnionWith(found.SelectMany(PartsOf).Where(part => !(IsBuilder(part) && part.IsPublic())));

        found.AddRange(world.Types.Where(type => IsBuilder(type) && taken.Add(type)).Select(type => new Candidate(type, Kind.Builder, type)));
        // A builder's tasks are checked through it, whether or not their type points at it.
        taken.UnionWith(found.Select(candidate => candidate.Builder?.OriginalDefinition.Property("Task")?.Type.OriginalDefinition));
        taken.UnionWith(found.SelectMany(candidate => CheckedWith(world, candidate.Type)));
        found.AddRange(Awaitables(world, taken, found).Select(type => new Candidate(type, Kind.Awaitable) { IsHeld = taken.Contains(type) || IsPartOfSubject(type, taken) }));
        found.AddRange(CombinatorsOf(world));
        found.AddRange(Named(world));
        return [.. found.DistinctBy(candidate => candidate.Name).OrderBy(candidate => candidate.Name, StringComparer.Ordinal)];
    }

    private static Candidate? AsTaskType(INamedTypeSymbol type) =>
        type.BuilderMarker() is { } marker
            ? new Candidate(type, Kind.TaskType, marker.ConstructorArguments.FirstOrDefault().Value as INamedTypeSymbol)
            : null;

    private static IEnumerable<INamedTypeSymbol> PartsOf(Candidate candidate) =>
        candidate.Type.GetMembers().Concat(candidate.Builder?.OriginalDefinition.GetMembers() ?? []).OfType<IFieldSymbol>()
            .Where(field => !field.IsStatic).Select(field => field.Type.OriginalDefinition).OfType<INamedTypeSymbol>();

    // An abstract type is checked in the implementation that its builder makes, which is known if there is only one.
    private static IEnumerable<ISymbol> CheckedWith(World world, INamedTypeSymbol subject) =>
        subject.IsAbstract && world.Types.Where(type => !type.IsAbstract
            && type.Lineage().Concat(type.AllInterfaces).Any(part => part.OriginalDefinition.Is(subject))).ToList() is [var only]
            ? subject.Lineage().Append(only).Select(type => type.OriginalDefinition)
            : [];

    // One member may be missing: that is a finding. With fewer it is some builder's helper.
    private static bool IsBuilder(INamedTypeSymbol type) =>
        type is { IsAbstract: false, IsStatic: false } && type.MemberNames.Contains("Task")
        && type.MemberNames.Count(BuilderShape.MemberNames.Contains) >= BuilderShape.MemberNames.Length - 1
        && (type.MemberNames.Contains("Create") || type.Name.EndsWith("Builder", StringComparison.Ordinal));

    private static IEnumerable<INamedTypeSymbol> Awaitables(World world, HashSet<ISymbol?> taken, List<Candidate> withBuilders)
    {
        List<INamedTypeSymbol> awaitables = [.. world.Types.Where(HasGetAwaiter).Concat(ExtendedTypes(world))];
        HashSet<ISymbol?> subjects = new(withBuilders.SelectMany(candidate => new[] { candidate.Type, candidate.Builder?.OriginalDefinition }), SymbolEqualityComparer.Default);
        List<(INamedTypeSymbol Type, RoleShape Shape)> roles = [.. world.Types.Where(type => !subjects.Contains(type) && MayHaveRole(type))
            .Select(type => (Type: type, Shape: ShapeOf(world, type, null)!))
            .Where(role => role.Shape is not null && (!(taken.Contains(role.Type) || IsPartOfSubject(role.Type, taken)) || DoesMoreThanItsBuilder(role.Type, role.Shape)))];

        // These are checked as part of another subject, or are only its awaiter.
        var covered = new HashSet<ISymbol?>(SymbolEqualityComparer.Default);
        covered.UnionWith(roles.SelectMany(role => role.Shape.Awaitables.Select(type => type.OriginalDefinition).Where(type => !type.Is(role.Type))));
        covered.UnionWith(roles.Where(role => role.Shape.Role is Role.Source or >= Role.Event).SelectMany(role => role.Type.GetTypeMembers()).Where(nested => !nested.IsPublic()));
        covered.UnionWith(awaitables.Select(type => (type, Awaitable.Find(world, type)?.Awaiter.OriginalDefinition))
            .Where(pair => !pair.type.Is(pair.OriginalDefinition)).Select(pair => pair.OriginalDefinition));

        IEnumerable<INamedTypeSymbol> others = awaitables.Concat(world.Types.Where(type => IsValueTaskSource(type) || SuggestsRole(world, type)))
            .Where(type => !taken.Contains(type) && (type.IsPublic() || !IsPartOfSubject(type, taken)));
        return roles.Where(role => !covered.Contains(role.Type) || (role.Type.IsPublic() && role.Shape.Role is Role.Source or >= Role.Event)).Select(role => role.Type)
            .Concat(others.Where(type => !covered.Contains(type))).Concat(OtherExtensionClasses(world, taken));
    }

    private static RoleShape? ShapeOf(World world, INamedTypeSymbol type, string? method) =>
        RoleShape.Find(new MemberFinder(world, type.With(world.Integer), method, null, _ => []));

    // Reading every type's signatures would take long, and names rule most of them out.
    private static bool MayHaveRole(INamedTypeSymbol type) => type is { TypeKind: TypeKind.Class or TypeKind.Struct, IsStatic: false, Arity: <= 1 }
        && (Sequences.IsOne(type) || type.Lineage().OfType<INamedTypeSymbol>().SelectMany(part => part.MemberNames).Any(name =>
            name.EndsWith("Async", StringComparison.Ordinal) || name is "GetAwaiter" or "Reader" or "Wait" or "Lock" or "Enter" or "Acquire" or "Dequeue" or "Take" or "Receive"
            || Sources.SucceedNames.Contains(name)));

    // A builder completes its source once, and never resets it by hand.
    private static bool DoesMoreThanItsBuilder(INamedTypeSymbol type, RoleShape shape) =>
        shape.Role is >= Role.Event and <= Role.Queue || (shape.Role == Role.Source && (shape.Source!.TryCode is not null || (type.IsPublic() && !shape.IsGuessed)));

    // What would be passed over in silence, though it has members that a user expects to be checked.
    private static bool SuggestsRole(World world, INamedTypeSymbol type) =>
        type is { TypeKind: TypeKind.Class or TypeKind.Struct, IsAbstract: false } && ((Sequences.IsOne(type) && (type.IsPublic() || type.MemberNames.Contains("MoveNextAsync")))
        || (type.IsPublic() && type.MemberNames.Any(name => Coordination.TellingNames.Contains(name) || Sources.SucceedNames.Contains(name))
            && ((Sources.LooksLikeOne(world, type) && !type.MemberNames.Contains("AwaitOnCompleted"))
                || type.Methods(Coordination.TellingNames).Any(method => method.IsPublic() && Awaitable.Find(world, method.ReturnType) is not null))));

    private static IEnumerable<Candidate> CombinatorsOf(World world) => world.Types.Where(type => type.Arity <= 1)
        .SelectMany(type => Combinators.NamesIn(type).Select(name => new Candidate(type, Kind.Awaitable, Method: name)))
        .Where(candidate => ShapeOf(world, candidate.Type, candidate.Method) is not null || (candidate.Method is "WhenAll" or "WhenAny"
            && candidate.Type.GetMembers(candidate.Method).Any(member => member is IMethodSymbol method && method.IsPublic() && Awaitable.Find(world, method.ReturnType) is not null)));

    /// <summary>The types and methods that the configuration, or the command that writes an adapter, names exactly.</summary>
    private static IEnumerable<Candidate> Named(World world)
    {
        Request request = world.Target.Request;
        string[] names = [.. request.Adapters.Concat<Entry>(request.Declarations).Select(entry => entry.Pattern), .. new[] { request.AdapterFor }.OfType<string>()];
        return names.Length == 0 ? [] : world.Types.SelectMany(type => type.Spelling() is var spelling
            ? names.Where(name => name.StartsWith(spelling, StringComparison.Ordinal)).Select(name => name[spelling.Length..])
                .Where(rest => rest == "" || (rest[0] == '.' && type.GetMembers(rest[1..]).Any(member => member is IMethodSymbol)))
                .Select(rest => new Candidate(type, Kind.Awaitable, Method: rest == "" ? null : rest[1..]))
            : []);
    }

    // Such as a builder's box, which derives from a field's type or is generic over the state machine.
    private static bool IsPartOfSubject(INamedTypeSymbol type, HashSet<ISymbol?> taken) =>
        type.Lineage().Any(part => part.SpecialType == SpecialType.None && taken.Contains(part.OriginalDefinition))
        || type.TypeParameters.SelectMany(parameter => parameter.ConstraintTypes).Any(bound => bound.Name == "IAsyncStateMachine");

    private static IEnumerable<IMethodSymbol> OwnExtensions(World world) =>
        world.ExtensionAwaiters.Where(method => world.Types.Contains(method.ContainingType, SymbolEqualityComparer.Default));

    private static INamedTypeSymbol? ExtendedType(IMethodSymbol extension) =>
        extension.Parameters[0].Type is INamedTypeSymbol { IsTupleType: false } receiver && receiver.TypeArguments.All(argument => argument is ITypeParameterSymbol)
            ? receiver.OriginalDefinition
            : null;

    private static IEnumerable<INamedTypeSymbol> ExtendedTypes(World world) => OwnExtensions(world).Select(ExtendedType).OfType<INamedTypeSymbol>();

    // A tuple, an array or the like has no declaration to be named by, so the class that extends it stands for it.
    private static IEnumerable<INamedTypeSymbol> OtherExtensionClasses(World world, HashSet<ISymbol?> taken) => OwnExtensions(world)
        .Where(method => ExtendedType(method) is null && !taken.Contains(method.Parameters[0].Type.OriginalDefinition))
        .Select(method => method.ContainingType);

    public static bool HasGetAwaiter(INamedTypeSymbol type) =>
        !type.IsStatic && type.Lineage().OfType<INamedTypeSymbol>().Any(part => part.MemberNames.Contains("GetAwaiter")
            && part.GetMembers("GetAwaiter").Any(member => member is IMethodSymbol { IsStatic: false, Parameters: [] }));

    public static bool IsValueTaskSource(INamedTypeSymbol type) =>
        type is { IsAbstract: false } && type.AllInterfaces.Any(contract => contract.Name == "IValueTaskSource");

    private static List<Candidate> FrameworkSubjects(World world)
    {
        INamedTypeSymbol Tasks(string name) => world.Core("System.Threading.Tasks." + name);
        Candidate Known(string task, string builder) => new(Tasks(task), Kind.TaskType, world.CompilerService(builder));
        Candidate Builder(string name, Kind role) => new(world.CompilerService(name), role, world.CompilerService(name));
        return
        [
            Known("Task`1", "AsyncTaskMethodBuilder`1"),
            Known("Task", "AsyncTaskMethodBuilder"),
            Known("ValueTask`1", "AsyncValueTaskMethodBuilder`1"),
            Known("ValueTask", "AsyncValueTaskMethodBuilder"),
            Builder("PoolingAsyncValueTaskMethodBuilder`1", Kind.Builder),
            Builder("PoolingAsyncValueTaskMethodBuilder", Kind.Builder),
            Builder("AsyncVoidMethodBuilder", Kind.VoidBuilder),
            new(Tasks("TaskCompletionSource`1"), Kind.Awaitable),
            new(Tasks("TaskCompletionSource"), Kind.Awaitable),
            new(Tasks("Sources.ManualResetValueTaskSourceCore`1"), Kind.Awaitable),
            new(world.CompilerService("YieldAwaitable"), Kind.Awaitable),
            new(world.Compilation.GetTypeByMetadataName("System.Threading.SemaphoreSlim")!, Kind.Awaitable),
            new(world.Compilation.GetTypeByMetadataName("System.Threading.Channels.Channel`1")!, Kind.Awaitable),
            new(Tasks("Task"), Kind.Awaitable, Method: "WhenAll"),
            new(Tasks("Task"), Kind.Awaitable, Method: "WhenAny"),
            new(Tasks("Task"), Kind.Awaitable, Method: "WaitAsync"),
            new(Tasks("Task`1"), Kind.Awaitable, Method: "WaitAsync"),
            new(world.CompilerService("AsyncIteratorMethodBuilder"), Kind.Awaitable),
        ];
    }
}

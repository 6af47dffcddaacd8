using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

internal enum Role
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
internal sealed record Candidate(INamedTypeSymbol Type, Role Role, INamedTypeSymbol? Builder = null)
{
    public string Name { get; } = Type.Spelling();
}

/// <summary>Finds the subjects among a target's types.</summary>
internal static class Discovery
{
    public static List<Candidate> Find(World world, List<AdapterEntry> adapters)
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

        found.AddRange(world.Types.Where(type => IsBuilder(type) && taken.Add(type)).Select(type => new Candidate(type, Role.Builder, type)));
        // A builder's tasks are checked through it, whether or not their type points at it.
        taken.UnionWith(found.Select(candidate => candidate.Builder?.OriginalDefinition.Property("Task")?.Type.OriginalDefinition));
        taken.UnionWith(found.SelectMany(candidate => CheckedWith(world, candidate.Type)));
        found.AddRange(Awaitables(world, taken, adapters).Select(type => new Candidate(type, Role.Awaitable)));
        return [.. found.DistinctBy(candidate => candidate.Type, SymbolEqualityComparer.Default).OrderBy(candidate => candidate.Name, StringComparer.Ordinal)];
    }

    // By name, since a library for an older framework has its own copy of the attribute.
    private static Candidate? AsTaskType(INamedTypeSymbol type) =>
        type.GetAttributes().FirstOrDefault(attribute => attribute.AttributeClass?.Name == "AsyncMethodBuilderAttribute") is { } marker
            ? new Candidate(type, Role.TaskType, marker.ConstructorArguments.FirstOrDefault().Value as INamedTypeSymbol)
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

    private static IEnumerable<INamedTypeSymbol> Awaitables(World world, HashSet<ISymbol?> taken, List<AdapterEntry> adapters)
    {
        List<INamedTypeSymbol> awaitables = [.. world.Types.Where(HasGetAwaiter).Concat(ExtendedTypes(world))];
        List<INamedTypeSymbol> sources = [.. world.Types.Where(type => !taken.Contains(type) && GuessedSource.IsOne(world, type))];

        // These are checked as part of another subject, or are only its awaiter.
        var covered = new HashSet<ISymbol?>(SymbolEqualityComparer.Default);
        covered.UnionWith(sources.Select(source => GuessedSource.Find(world, source)!.Task.OriginalDefinition));
        covered.UnionWith(awaitables.Select(type => (type, Awaitable.Find(world, type)?.Awaiter.OriginalDefinition))
            .Where(pair => !pair.type.Is(pair.OriginalDefinition)).Select(pair => pair.OriginalDefinition));

        IEnumerable<INamedTypeSymbol> named = adapters.Count == 0 ? []
            : world.Types.Where(type => type.Spelling() is var name && adapters.Any(adapter => adapter.Pattern == name));
        return sources.Concat(awaitables.Concat(world.Types.Where(IsValueTaskSource)).Where(type => !covered.Contains(type)))
            .Where(type => !taken.Contains(type) && (type.IsPublic() || !IsPartOfSubject(type, taken)))
            .Concat(OtherExtensionClasses(world, taken)).Concat(named);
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

    private static bool HasGetAwaiter(INamedTypeSymbol type) =>
        !type.IsStatic && type.Lineage().OfType<INamedTypeSymbol>().Any(part => part.MemberNames.Contains("GetAwaiter")
            && part.GetMembers("GetAwaiter").Any(member => member is IMethodSymbol { IsStatic: false, Parameters: [] }));

    private static bool IsValueTaskSource(INamedTypeSymbol type) =>
        type is { IsAbstract: false } && type.AllInterfaces.Any(contract => contract.Name == "IValueTaskSource");

    private static List<Candidate> FrameworkSubjects(World world)
    {
        INamedTypeSymbol Tasks(string name) => world.Core("System.Threading.Tasks." + name);
        Candidate Known(string task, string builder) => new(Tasks(task), Role.TaskType, world.CompilerService(builder));
        Candidate Builder(string name, Role role) => new(world.CompilerService(name), role, world.CompilerService(name));
        return
        [
            Known("Task`1", "AsyncTaskMethodBuilder`1"),
            Known("Task", "AsyncTaskMethodBuilder"),
            Known("ValueTask`1", "AsyncValueTaskMethodBuilder`1"),
            Known("ValueTask", "AsyncValueTaskMethodBuilder"),
            Builder("PoolingAsyncValueTaskMethodBuilder`1", Role.Builder),
            Builder("PoolingAsyncValueTaskMethodBuilder", Role.Builder),
            Builder("AsyncVoidMethodBuilder", Role.VoidBuilder),
            new(Tasks("TaskCompletionSource`1"), Role.Awaitable),
            new(Tasks("TaskCompletionSource"), Role.Awaitable),
            new(Tasks("Sources.ManualResetValueTaskSourceCore`1"), Role.Awaitable),
            new(world.CompilerService("YieldAwaitable"), Role.Awaitable),
        ];
    }
}

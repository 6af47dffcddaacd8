using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A subject with one result type filled in: all that generated code has to name.</summary>
internal sealed class Binding
{
    private readonly World world;
    private readonly List<AdapterFile> adapters;

    /// <param name="argument">The type argument of a generic subject, and otherwise null.</param>
    public Binding(World world, Candidate candidate, List<AdapterFile> adapters, ITypeSymbol? argument)
    {
        (this.world, this.adapters, Argument) = (world, adapters, argument);
        INamedTypeSymbol type = candidate.Type.With(argument);
        Builder = candidate.Builder?.OriginalDefinition.With(argument);
        Task = candidate.Kind switch
        {
            Kind.Builder => type.GetMembers("Task").OfType<IPropertySymbol>().FirstOrDefault()?.Type,
            Kind.VoidBuilder => null,
            _ => type,
        };

        // What is not awaitable itself stands for the tasks of its source, whatever their type.
        bool anyTask = Builder is null && Awaitable.Find(world, type) is null;
        Source = Source.HookNames.SelectMany(name => Hooks(name, hook => anyTask || Source.FromHook(hook).Task.Is(Task))).Select(Source.FromHook).FirstOrDefault();
        if (Source is null && Builder is null)
        {
            Declaration? declaration = world.Target.Request.DeclarationOf(candidate.Name);
            Shape = RoleShape.Find(new MemberFinder(world, type, candidate.Method, declaration, new RoleHooks(world, candidate, type, adapters).Named));
            Source = Shape?.Source;
        }
        Task = Source?.Task ?? (Shape is null ? Task : null);
        if (Task is null)
        {
            return;
        }

        CallHook = Builder is null ? null : Hooks("Call", hook => hook.ReturnType.Is(Task)).FirstOrDefault();
        AwaitHook = Builder is null ? null : adapters.SelectMany(adapter => adapter.Use("Await")).LastOrDefault();
        ObserveHook = TaskHooks("Observe").FirstOrDefault();
        Consumers = [.. TaskHooks("Consume*")];
        IsValueTaskSource = Builder is null && ObserveHook is null && Task.Name == "ValueTask" && Task.ContainingAssembly.Is(world.Exception.ContainingAssembly);
        Status = TaskHooks("Status").FirstOrDefault() is { } status
            ? StatusCode.FromEnum($"{status.Code()}(Task)", status.ReturnType)
            : StatusCode.ByConvention(Task);

        Awaitable? awaitable = Awaitable.Find(world, ObserveHook?.ReturnType ?? Task);
        Declared = awaitable;
        Awaitable = awaitable is { Fault: null } && WhyOnlyForShow(awaitable) is null ? awaitable : null;
    }

    public ITypeSymbol? Argument { get; }

    /// <summary>Null for async void, and for a role with no awaitable of its own.</summary>
    public ITypeSymbol? Task { get; }

    public INamedTypeSymbol? Builder { get; }

    public Source? Source { get; }

    public RoleShape? Shape { get; }

    public bool IsValueTaskSource { get; }

    /// <summary>What GetAwaiter leads to, sound or not.</summary>
    public Awaitable? Declared { get; }

    /// <summary>The same, if it can be awaited to learn how the task ends.</summary>
    public Awaitable? Awaitable { get; }

    public IMethodSymbol? CallHook { get; }

    public IMethodSymbol? AwaitHook { get; }

    public IMethodSymbol? ObserveHook { get; }

    public List<IMethodSymbol> Consumers { get; } = [];

    public string? Status { get; }

    /// <summary>What a method returns or a source is given, or null.</summary>
    public ITypeSymbol? Result => Builder is not null ? Argument
        : Shape?.Role == Role.Combinator ? world.Integer
        : Shape?.Item ?? Source?.Value;

    /// <summary>The driver's class that keeps such a task.</summary>
    public string HandleType => Awaitable is null
        ? $"Handle<{Task?.Code() ?? "object"}>"
        : $"{(Awaitable.IsCritical ? "Critical" : "")}Handle<{Task!.Code()}, {Awaitable.Awaiter.Code()}>";

    /// <summary>A clause that says why there is nothing to await, if the awaiter is absent or sound.</summary>
    public string FireAndForgetReason => Task is null ? "its methods return void" : Declared is null ? "it has no GetAwaiter" : WhyOnlyForShow(Declared) ?? "";

    /// <summary>Some fire-and-forget types have an awaiter that says "complete" and nothing else.</summary>
    private string? WhyOnlyForShow(Awaitable awaitable) =>
        Builder is null || Argument is not null || ObserveHook is not null || !awaitable.IsValueless ? null
        : awaitable.IsAlwaysComplete ? "its IsCompleted is the constant true"
        : Task!.IsValueType && !Task.GetMembers().Any(member => member is IFieldSymbol { IsStatic: false }) ? "it is a struct with no fields"
        : null;

    private IEnumerable<IMethodSymbol> TaskHooks(string name) => Hooks(name, hook => world.Converts(Task!, hook.Parameters[0].Type));

    private IEnumerable<IMethodSymbol> Hooks(string name, Func<IMethodSymbol, bool> fits)
    {
        // A later entry of the configuration wins.
        foreach (AdapterFile adapter in Enumerable.Reverse(adapters))
        {
            foreach (IMethodSymbol hook in adapter.Hooks.Where(hook => AdapterFile.IsNamed(hook, name) && hook.Arity == (Argument is null ? 0 : 1)))
            {
                IMethodSymbol bound = Argument is null ? hook : hook.Construct(Argument);
                if (fits(bound))
                {
                    adapter.NoteUse(hook);
                    yield return bound;
                }
            }
        }
    }
}

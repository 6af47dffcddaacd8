using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Awaitcheck.Generator;

/// <summary>A user's adapter: the public methods of its static classes are hooks, known by their names.</summary>
internal sealed class AdapterFile(Image image, CSharpCompilation compilation, List<AdapterEntry> entries)
{
    private const string AssemblyPrefix = "Awaitcheck.";

    /// <summary>Each hook's name, or with a star the start of its name; its form; and the test of that.</summary>
    private static readonly (string Name, string Form, Func<IMethodSymbol, bool> Fits)[] Kinds =
    [
        ("Initialize", "void Initialize()", hook => hook is { ReturnsVoid: true, Arity: 0, Parameters: [] }),
        ("Shutdown", "void Shutdown()", hook => hook is { ReturnsVoid: true, Arity: 0, Parameters: [] }),
        ("Pump", "bool Pump()", hook => hook is { ReturnType.SpecialType: SpecialType.System_Boolean, Arity: 0, Parameters: [] }),
        ("RouteErrors", "void RouteErrors(Action<Exception> report)", hook => hook is { Arity: 0, Parameters: [{ Type: INamedTypeSymbol { Name: "Action", Arity: 1 } }] }),
        ("Call", "TASK Call(Func<TASK> method)", hook => hook is { Parameters: [{ Type.Name: "Func" }] }),
        ("Observe", "AWAITABLE Observe(TASK task)", hook => hook is { ReturnsVoid: false, Parameters.Length: 1 }),
        ("Status", "TaskStatus Status(TASK task)", hook => hook.Parameters.Length == 1 && StatusCode.FromEnum("", hook.ReturnType) is not null),
        ("Source*", "(TASK, Action<T> succeed, Action<Exception> fail) Source(), perhaps without fail, or TASK Source()", hook => hook is { ReturnsVoid: false, Parameters: [] }),
        ("SerialSource*", "(TASK, Action<T> succeed, Action<Exception> fail) SerialSource(), perhaps without fail", hook => hook is { ReturnType.IsTupleType: true, Parameters: [] }),
        ("CancellableSource*", "(TASK, Action cancel) CancellableSource()", hook => hook is { ReturnType: INamedTypeSymbol { TupleElements: { IsDefault: false } and [_, { Type: INamedTypeSymbol { Name: "Action", Arity: 0 } }] }, Parameters: [] }),
        ("Await", "AWAITABLE Await(Task task)", hook => hook is { ReturnsVoid: false, Arity: 0, Parameters: [{ Type: INamedTypeSymbol { Name: "Task", Arity: 0 } }] }),
        .. RoleHooks.Deciding.Select(role => Of(role.Hook, "TYPE {0}(...)", hook => !hook.ReturnsVoid)),
        .. "Wait WaitShared TryWait Set CountDown CountUp Reset Release ReleaseShared Put Complete".Split(' ').Select(name => Of(name, "{0}(TYPE instance, ...)", hook => !hook.Parameters.IsEmpty)),
        ("Consume*", "void ConsumeNAME(TASK task, Action<T> succeed, Action<Exception> fail)", hook => hook is { Parameters: [_, { Type.Name: "Action" }, { Type.Name: "Action" }] }),
        ("MakeResult", "T MakeResult(long number)", hook => hook is { ReturnsVoid: false, Arity: 0, Parameters: [{ Type.SpecialType: SpecialType.System_Int64 }] }),
        ("ReadResult", "long ReadResult(T result)", hook => hook is { ReturnType.SpecialType: SpecialType.System_Int64, Arity: 0, Parameters.Length: 1 }),
    ];

    private readonly HashSet<string> used = ["Initialize", "Shutdown", "Pump", "RouteErrors"];

    public Image Image => image;

    public List<IMethodSymbol> Hooks { get; private set; } = [];

    /// <summary>The name of the generated class that forwards its general hooks.</summary>
    public string ClassName => image.Name[AssemblyPrefix.Length..];

    /// <summary>An adapter that is configured for another target may not compile against this one.</summary>
    public static List<AdapterFile> CompileMatching(Target target, List<AdapterEntry> entries, List<Candidate> candidates) =>
    [
        .. entries.Where(entry => candidates.Any(candidate => entry.Matches(candidate.Name))).GroupBy(entry => entry.Path).Select((group, index) =>
        {
            (CSharpCompilation compilation, byte[] bytes) = UserCode.Compile($"{AssemblyPrefix}Adapter{index}", [group.Key], target.Request.Defines, target.Opened, target.Images);
            var image = new Image(bytes, group.Key, group.Key);
            image.CopyTo(target.Request.Output);
            return new AdapterFile(image, compilation, [.. group]);
        }),
    ];

    /// <summary>Two adapters may give their classes the same name, so each is reached through an alias.</summary>
    public static string Aliases(List<AdapterFile> adapters) =>
        string.Concat(adapters.Select(adapter => $"extern alias {adapter.ClassName};\n"))
        + string.Concat(adapters.Select(adapter => $"global using In{adapter.ClassName} = {adapter.ClassName};\n"));

    /// <summary>The code for a type, through its alias if it is an adapter's.</summary>
    public static string Qualify(INamedTypeSymbol type) =>
        type.ContainingAssembly.Name is var assembly && assembly.StartsWith(AssemblyPrefix + "Adapter", StringComparison.Ordinal)
            ? $"In{assembly[AssemblyPrefix.Length..]}{type.Code()["global".Length..]}"
            : type.Code();

    public static bool IsNamed(IMethodSymbol hook, string name) =>
        name.EndsWith('*') ? hook.Name.StartsWith(name[..^1], StringComparison.Ordinal) : hook.Name == name;

    public bool Adapts(string subject) => entries.Any(entry => entry.Matches(subject));

    public void FindHooks(IEnumerable<INamedTypeSymbol> types)
    {
        Hooks = [.. types.Where(type => type is { IsStatic: true, ContainingType: null, Arity: 0 }).SelectMany(type => type.GetMembers()).OfType<IMethodSymbol>()
            .Where(method => method is { MethodKind: MethodKind.Ordinary, DeclaredAccessibility: Accessibility.Public, IsExtensionMethod: false })];
        if (Hooks.Count == 0)
        {
            throw new InputException($"{image.Path}: the adapter has no hook, which is a public method of a static class");
        }
        foreach (IMethodSymbol hook in Hooks)
        {
            (string? name, string form, Func<IMethodSymbol, bool> fits) = Kinds.FirstOrDefault(kind => IsNamed(hook, kind.Name));
            if (name is null)
            {
                throw Mistake(hook, $"is not a hook; make it private, or name it one of {string.Join(", ", Kinds.Select(kind => kind.Name))}");
            }
            if (hook.Arity > 1 || !fits(hook))
            {
                throw Mistake(hook, $"must have the form {form}");
            }
        }
    }

    public IMethodSymbol NoteUse(IMethodSymbol hook)
    {
        used.Add(hook.Name);
        return hook;
    }

    public IEnumerable<IMethodSymbol> Use(string name) => Hooks.Where(hook => hook.Name == name).Select(NoteUse);

    /// <summary>A hook that fits nothing would leave its user believing that it ran.</summary>
    public void CheckEveryHookIsUsed()
    {
        if (Hooks.FirstOrDefault(hook => !used.Contains(hook.Name)) is { } unused)
        {
            throw Mistake(unused, "fits none of the subjects that this adapter is configured for; the hook of a generic type must be generic");
        }
    }

    private static (string, string, Func<IMethodSymbol, bool>) Of(string name, string form, Func<IMethodSymbol, bool> fits) =>
        (name, form.Replace("{0}", name, StringComparison.Ordinal), fits);

    private InputException Mistake(IMethodSymbol hook, string problem)
    {
        Location? location = compilation.GetSymbolsWithName(hook.Name, SymbolFilter.Member).FirstOrDefault()?.Locations[0];
        return new InputException($"{image.Path}:{location?.GetLineSpan().StartLinePosition.Line + 1}: {hook.Name} {problem}");
    }
}

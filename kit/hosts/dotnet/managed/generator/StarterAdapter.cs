using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Writes an adapter for a user to finish. It compiles as it is, and has the type's own members wherever one seems to fit.</summary>
internal sealed class StarterAdapter
{
    private const string Unknown = "throw new NotImplementedException()";

    private readonly World world;
    private readonly Candidate candidate;
    private readonly INamedTypeSymbol type;
    private readonly ITypeParameterSymbol? parameter;

    private StarterAdapter(World world, Candidate candidate)
    {
        (this.world, this.candidate) = (world, candidate);
        parameter = candidate.Type.AllTypeArguments().OfType<ITypeParameterSymbol>().LastOrDefault();
        type = candidate.Type.With(parameter);
    }

    private string Generic => parameter is null ? "" : $"<{parameter.Name}>";

    private string Constraints => parameter is null ? "" : Regex.Match(
        parameter.DeclaringType!.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat.AddGenericsOptions(SymbolDisplayGenericsOptions.IncludeTypeConstraints)),
        $" where {parameter.Name} :.*?(?= where |$)").Value;

    private IEnumerable<IMethodSymbol> Methods => type.Lineage().Where(part => part.SpecialType == SpecialType.None).SelectMany(part => part.GetMembers()).OfType<IMethodSymbol>()
        .Where(method => method is { MethodKind: MethodKind.Ordinary, IsStatic: false, Arity: 0 } && method.IsReachable() && !IsPlumbing(method.Name))
        .OrderBy(method => !method.IsPublic()).ThenBy(method => method.Parameters.Length);

    public static string For(World world, List<Candidate> candidates, string name)
    {
        Candidate candidate = candidates.Find(found => found.Name == name)
            ?? throw new InputException($"{world.Target.Request.Name} has no type or method \"{name}\"; give the name as `awaitcheck run` prints it, such as Acme.Job<T>");
        var starter = new StarterAdapter(world, candidate);
        string hooks = string.Join("\n\n", Completed([.. starter.Hooks(), .. starter.ResultHooks()])).ReplaceLineEndings("\n    ").Replace("\n    \n", "\n\n", StringComparison.Ordinal);
        return $$"""
            // Check each guess, and replace each NotImplementedException and Missing. docs/adapters.md has all the hooks.
            // Save this as Adapter.cs, and add to awaitcheck.yaml:
            //
            // subjects:
            //   "{{name}}":
            //     adapter: Adapter.cs
            using System;
            using System.Collections.Generic;
            using System.Threading;
            using System.Threading.Tasks;

            static class Adapter
            {
                {{Regex.Replace(hooks, @"global::|(?<=\.)@(?=[A-Z])", "")}}
            }

            """;
    }

    private static List<string> Completed(List<string> hooks) =>
        hooks.Exists(hook => hook.Contains("Missing<", StringComparison.Ordinal)) ? [.. hooks, $"static TValue Missing<TValue>() => {Unknown};"] : hooks;

    private static bool IsPlumbing(string name) =>
        name is "GetAwaiter" or "GetResult" or "GetStatus" or "OnCompleted" or "UnsafeOnCompleted" or "ConfigureAwait" or "Dispose" or "DisposeAsync" or "Equals" or "GetHashCode" or "ToString";

    /// <summary>With a placeholder for each argument that the kit would not invent.</summary>
    private static string? Guess(Callable? method, Func<IParameterSymbol, string?>? special = null) => method is null ? null
        : method.Call(special: special) ?? method.Call(special: each => special?.Invoke(each)
            ?? (each.RefKind == RefKind.Out ? "out _" : each.IsOptional || each.RefKind == RefKind.Ref || each.Type.IsRefLikeType || each.Type.TypeKind is TypeKind.Pointer or TypeKind.FunctionPointer ? null : $"Missing<{each.Type.Code()}>()"));

    private static Callable? On(IMethodSymbol? method) => method is null ? null : new Callable(method, $"instance.{method.NameCode()}");

    private string Hook(string returns, string name, string parameters, string? body) =>
        $"public static {returns} {name}{Generic}({parameters}){Constraints} =>\n    {body ?? Unknown};";

    private IEnumerable<string> Hooks()
    {
        if (candidate.Method is { } method)
        {
            return CombinatorHooks(method);
        }
        if (candidate.Kind != Kind.Awaitable)
        {
            return BuilderHooks();
        }
        IMethodSymbol? wait = Methods.Where(each => Awaitable.Find(world, each.ReturnType) is not null).OrderBy(each => !Coordination.TellingNames.Contains(each.Name)).FirstOrDefault();
        return Sequences.IsOne(type) && wait?.Name is null or "MoveNextAsync" ? SequenceHooks()
            : wait is null || Awaitable.Find(world, type) is not null || Discovery.IsValueTaskSource(type) || Sources.LooksLikeOne(world, type) ? SourceHooks(wait)
            : CoordinationHooks(wait);
    }

    private string[] ResultHooks() => parameter?.ConstraintTypes is [INamedTypeSymbol { IsGenericType: false } bound, ..] && !parameter.HasValueTypeConstraint
        ? [$"// Two results are alike only if their numbers are.\npublic static {bound.Code()} MakeResult(long number) =>\n    {Unknown};", $"public static long ReadResult({bound.Code()} result) =>\n    {Unknown};"]
        : [];

    private string? Creation(Func<IParameterSymbol, string?>? special = null)
    {
        var members = new MemberFinder(world, type, null, null, _ => []);
        return Guess(members.Factories([.. type.MemberNames]).Concat(members.Constructors()).OrderBy(maker => maker.Call(special: special) is null).FirstOrDefault(), special);
    }

    private IEnumerable<string> BuilderHooks()
    {
        yield return "// Set the library's global switches here.\npublic static void Initialize()\n{\n}";
        yield return "// Run what is ready in the library's event loop. True if anything ran.\npublic static bool Pump() => false;";
        INamedTypeSymbol? builder = candidate.Builder?.OriginalDefinition.With(parameter);
        if (builder?.Property("Task")?.Type is { } task)
        {
            yield return "// Enter a scope, or hand the task to a runner.\n" + Hook(task.Code(), "Call", $"Func<{task.Code()}> method", "method()");
            yield return "// If the builder accepts only the library's own awaiters, make one from this task:\n// public static AWAITABLE Await(Task task) => ...;";
        }
    }

    private IEnumerable<string> CombinatorHooks(string method)
    {
        yield return string.Concat(type.GetMembers(method).Select(overload => $"// Call: {overload.ToDisplayString()}\n")) + (
            method.Mentions("Cancel", "Timeout") ? $"public static async Task<int> Guard(Task<int> task, CancellationToken token) =>\n    {Unknown};"
            : method.Mentions("Any", "Race", "First") ? $"public static async Task<int> WhenAny(Task<int>[] tasks) =>\n    {Unknown};"
            : $"public static async Task<int[]> WhenAll(Task<int>[] tasks) =>\n    {Unknown};");
    }

    private IEnumerable<string> SequenceHooks()
    {
        string item = parameter?.Name ?? "int";
        yield return "// It has to give these items, in this order.\n" + Hook(type.Code(), "CreateSequence", $"IAsyncEnumerable<{item}> items",
            Creation(each => each.Type is INamedTypeSymbol { Name: "IAsyncEnumerable", TypeArguments: [var only] } && only.Is(parameter ?? world.Integer) ? "items" : null));
    }

    private IEnumerable<string> CoordinationHooks(IMethodSymbol wait)
    {
        IMethodSymbol? put = parameter is not null && parameter.Is(Awaitable.Find(world, wait.ReturnType)!.ResultType)
            ? Methods.FirstOrDefault(method => parameter.Is(method.Parameters.FirstOrDefault()?.Type))
            : null;
        bool isLock = put is null && (type.Name + wait.Name).Mentions("Lock", "Mutex", "Semaphore", "Enter", "Acquire");
        string instance = type.Code() + " instance";
        yield return Hook(type.Code(), put is not null ? "CreateQueue" : isLock ? "CreateSemaphore" : "CreateEvent", "", Creation());
        bool takesToken = On(wait)!.TakesToken;
        yield return Hook(wait.ReturnType.Code(), "Wait", instance + (takesToken ? ", CancellationToken token" : ""), Guess(On(wait), each => Callable.IsToken(each) ? "token" : null));
        if (put is not null)
        {
            yield return Hook(put.ReturnsVoid ? "void" : put.ReturnType.Code(), "Put", $"{instance}, {parameter!.Name} item", Guess(On(put), each => each.Ordinal == 0 ? "item" : null));
        }
        else if (!isLock || Awaitable.Find(world, wait.ReturnType)!.ResultType?.Implements(world.Core("System.IDisposable")) != true)
        {
            IMethodSymbol? signal = Methods.Where(method => Awaitable.Find(world, method.ReturnType) is null)
                .OrderBy(method => !method.Name.Mentions("Release", "Exit", "Unlock", "Set", "Signal", "Notify", "Pulse", "Open") || method.Name.Mentions("Reset")).FirstOrDefault();
            yield return Hook("void", isLock ? "Release" : "Set", instance, Guess(On(signal)));
        }
    }

    private IEnumerable<string> SourceHooks(IMethodSymbol? wait)
    {
        if (type.IsStatic)
        {
            IMethodSymbol? extension = type.GetMembers("GetAwaiter").OfType<IMethodSymbol>().FirstOrDefault(method => method is { Parameters.Length: 1, Arity: 0 });
            yield return "// Make what the class's GetAwaiter extends, still pending, and the way to finish it.\n"
                + Hook($"({extension?.Parameters[0].Type.Code() ?? "Task"}, Action)", "Source", "", null);
            yield break;
        }
        (ITypeSymbol task, string? code) = TaskOf(wait);
        ITypeSymbol? value = parameter is not null && parameter.Is(Awaitable.Find(world, task)?.ResultType) ? parameter : null;
        bool IsError(IParameterSymbol each) => each.Type.Is(world.Exception);
        IMethodSymbol[] endings = [.. Methods.Where(method => Awaitable.Find(world, method.ReturnType) is null && !method.Name.Mentions("Reset"))
            .OrderBy(method => !Sources.SucceedNames.Contains(method.Name))];
        string? succeed = Guess(On(endings.FirstOrDefault(method => value is null ? !method.Parameters.Any(IsError) && !method.Name.Mentions("Cancel") : method.Parameters.Any(each => each.Type.Is(value)))),
            each => each.Type.Is(value) ? "result" : null);
        string? fail = Guess(On(endings.FirstOrDefault(method => method.Parameters.Any(IsError))), each => IsError(each) ? "error" : null);
        yield return $$"""
            // A pending task, and the ways to complete it{{(fail is null ? ". Add an Action<Exception> if it can fail" : " and to fail it")}}.
            public static ({{task.Code()}}, {{(value is null ? "Action" : $"Action<{value.Name}>")}}{{(fail is null ? "" : ", Action<Exception>")}}) Source{{Generic}}(){{Constraints}}
            {
                var instance = Make{{Generic}}();
                return ({{code}}, {{(value is null ? "()" : "result")}} => {{succeed ?? Unknown}}{{(fail is null ? "" : $", error => {fail}")}});
            }
            """;
        yield return Hook(type.Code(), "Make", "", Creation())["public ".Length..];
    }

    private (ITypeSymbol Type, string Code) TaskOf(IMethodSymbol? wait)
    {
        if (type.Property("Task", "ValueTask") is { } property && Awaitable.Find(world, type) is null)
        {
            return (property.Type, $"instance.{property.Name}");
        }
        if (Awaitable.Find(world, type) is not null)
        {
            return (type, "instance");
        }
        if (wait is not null && Guess(On(wait)) is { } call)
        {
            return (wait.ReturnType, call);
        }
        ITypeSymbol? result = type.AllInterfaces.Where(contract => contract.Name == "IValueTaskSource").MaxBy(contract => contract.Arity)?.TypeArguments.FirstOrDefault();
        INamedTypeSymbol valueTask = world.Core("System.Threading.Tasks.ValueTask" + (result is null ? "" : "`1")).With(result);
        return (valueTask, !Discovery.IsValueTaskSource(type) ? $"default({valueTask.Code()})"
            : $"new {valueTask.Code()}(instance, {(type.Property("Version", "Token") is { Type.SpecialType: SpecialType.System_Int16 } version ? "instance." + version.Name : "default")})");
    }
}

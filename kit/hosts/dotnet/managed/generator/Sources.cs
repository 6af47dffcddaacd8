using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A way to make a task that is not an async method.</summary>
/// <param name="Value">What the source is given to succeed with, or null.</param>
/// <param name="Code">The body of Handle.MakeSource.</param>
internal sealed record Source(ITypeSymbol Task, ITypeSymbol? Value, bool IsControlled, string Code)
{
    /// <summary>An adapter's hook returns a task that finishes by itself, or (task, succeed, fail).</summary>
    public static Source FromHook(IMethodSymbol hook)
    {
        if (hook.ReturnType is not INamedTypeSymbol { IsTupleType: true, TupleElements: [var task, var succeed, _] })
        {
            return new Source(hook.ReturnType, null, false, $"Task = {hook.Code()}();");
        }
        ITypeSymbol? value = (succeed.Type as INamedTypeSymbol)?.DelegateInvokeMethod?.Parameters.FirstOrDefault()?.Type;
        return new Source(task.Type, value, true, $"""
            var (task, succeed, fail) = {hook.Code()}();
            Task = task;
            KeepSource(number => succeed({Result(value)}), error => fail(error));
            """);
    }

    public static string Result(ITypeSymbol? value) => value is null ? "" : $"Call.Result<{value.Code()}>(number)";
}

/// <summary>
/// Recognises a completion source: a class that can be made from nothing, has SetResult and
/// SetException, and has a Task, is awaitable itself, or is an IValueTaskSource with a Version.
/// </summary>
internal static class GuessedSource
{
    private static readonly string[] Succeed = ["SetResult", "TrySetResult"];

    public static bool IsOne(World world, INamedTypeSymbol type) =>
        type is { TypeKind: TypeKind.Class, IsAbstract: false, IsStatic: false, Arity: <= 1 } && type.ContainingType?.IsGenericType != true
        && type.MemberNames.Any(Succeed.Contains) && !type.MemberNames.Contains("AwaitOnCompleted") && Find(world, type) is not null;

    public static Source? Find(World world, INamedTypeSymbol type)
    {
        IMethodSymbol? succeed = Public(type, Succeed).FirstOrDefault(method => type.Arity == 0
            ? method.Parameters is [] or [{ Type.SpecialType: SpecialType.System_Int32 }]
            : method.Parameters is [var only] && only.Type.Is(type.TypeArguments[0]));
        IMethodSymbol? fail = Public(type, "SetException", "TrySetException")
            .FirstOrDefault(method => method.Parameters is [var only] && only.Type.Is(world.Exception));
        ITypeSymbol? value = succeed?.Parameters.FirstOrDefault()?.Type;
        if (type.TypeKind != TypeKind.Class || succeed is null || fail is null || Creation(type) is not { } creation
            || TaskOf(world, type, value) is not var (task, expression)
            || Awaitable.Find(world, task) is not { Fault: null } awaitable
            || (value is null ? !awaitable.IsValueless : !value.Is(awaitable.ResultType)))
        {
            return null;
        }
        string cancel = Cancellation(type) is { } call ? $"if (error is OperationCanceledException cancellation) source.{call}; else " : "";
        return new Source(task, value, true, $$"""
            var source = {{creation}};
            Task = {{expression}};
            KeepSource(number => source.{{succeed.Name}}({{Source.Result(value)}}), error => { {{cancel}}source.{{fail.Name}}(error); });
            """);
    }

    private static IMethodSymbol[] Public(INamedTypeSymbol type, params string[] names) =>
        [.. type.Methods(names).Where(method => method.DeclaredAccessibility == Accessibility.Public)];

    // A pooled source has a factory, and may have a constructor that only its pool should call.
    private static string? Creation(INamedTypeSymbol type)
    {
        static bool NeedsNothing(IMethodSymbol method) =>
            method is { DeclaredAccessibility: Accessibility.Public, Arity: 0 } && method.Parameters.All(parameter => parameter.IsOptional);

        IMethodSymbol? factory = type.GetMembers("Create").Concat(type.GetMembers("Rent")).OfType<IMethodSymbol>()
            .FirstOrDefault(method => method.IsStatic && NeedsNothing(method) && method.ReturnType.Is(type));
        return factory is not null ? $"{factory.Code()}()" : type.InstanceConstructors.Any(NeedsNothing) ? $"new {type.Code()}()" : null;
    }

    private static (ITypeSymbol Type, string Expression)? TaskOf(World world, INamedTypeSymbol type, ITypeSymbol? value)
    {
        if (type.Property("Task", "ValueTask") is { DeclaredAccessibility: Accessibility.Public } property)
        {
            return (property.Type, $"source.{property.Name}");
        }
        if (Awaitable.Find(world, type) is not null)
        {
            return (type, "source");
        }
        string arity = value is null ? "" : "`1";
        INamedTypeSymbol valueTask = world.Core("System.Threading.Tasks.ValueTask" + arity).With(value);
        return type.Implements(world.Core("System.Threading.Tasks.Sources.IValueTaskSource" + arity).With(value))
            && type.Property("Version", "Token") is { Type.SpecialType: SpecialType.System_Int16 } version
            ? (valueTask, $"new {valueTask.Code()}(source, source.{version.Name})")
            : null;
    }

    private static string? Cancellation(INamedTypeSymbol type)
    {
        IMethodSymbol[] methods = Public(type, "SetCanceled", "TrySetCanceled", "SetCancelled", "TrySetCancelled");
        return methods.FirstOrDefault(method => method.Parameters is [{ Type.Name: "CancellationToken" }]) is { } withToken
            ? $"{withToken.Name}(cancellation.CancellationToken)"
            : methods.FirstOrDefault(method => method.Parameters.IsEmpty) is { } plain ? $"{plain.Name}()" : null;
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>A way to make a task that is not an async method.</summary>
/// <param name="Value">What the source is given to succeed with, or null.</param>
/// <param name="Code">The body of Handle.MakeSource.</param>
internal sealed record Source(ITypeSymbol Task, ITypeSymbol? Value, bool IsControlled, string Code)
{
    /// <summary>The value of Handle.TryFinishSource, or null if the source gives no answers.</summary>
    public string? TryCode { get; init; }

    /// <summary>The call in Handle.ResetSource, or null.</summary>
    public string? ResetCode { get; init; }

    public bool CanFail { get; init; }

    /// <summary>An adapter's hook returns a task that finishes by itself, (task, succeed) or (task, succeed, fail).</summary>
    public static Source FromHook(IMethodSymbol hook)
    {
        if (hook.ReturnType is not INamedTypeSymbol { IsTupleType: true, TupleElements: { Length: 2 or 3 } parts } || parts[1].Type.TypeKind != TypeKind.Delegate)
        {
            return new Source(hook.ReturnType, null, false, $"Task = {hook.Code()}();");
        }
        IMethodSymbol?[] endings = [.. parts.Skip(1).Select(part => (part.Type as INamedTypeSymbol)?.DelegateInvokeMethod)];
        ITypeSymbol? value = endings[0]?.Parameters.FirstOrDefault()?.Type;
        bool canFail = endings.Length == 2;
        bool answers = endings.All(ending => ending?.ReturnType.SpecialType == SpecialType.System_Boolean);
        string source = $"(({hook.ReturnType.Code()})Source)";
        return new Source(parts[0].Type, value, true, $"""
            var parts = {hook.Code()}();
            var succeed = parts.Item2;
            {(canFail ? "var fail = parts.Item3;" : "")}
            {(answers ? "Source = parts;" : "")}
            Task = parts.Item1;
            KeepSource(number => succeed({Result(value)}), {(canFail ? "error => fail(error)" : "null")});
            """)
        {
            CanFail = canFail,
            TryCode = answers ? $"{(canFail ? $"error is not null ? {source}.Item3(error) : " : "")}{source}.Item2({Result(value)})" : null,
        };
    }

    public static string Result(ITypeSymbol? value) => value is null ? "" : $"Call.Result<{value.Code()}>(number)";
}

/// <summary>
/// Recognises a completion source: a class that can be made from nothing, has SetResult,
/// and has a Task, is awaitable itself, or is an IValueTaskSource with a Version.
/// </summary>
internal static class GuessedSource
{
    private static readonly string[] Succeed = ["SetResult", "TrySetResult"];

    public static bool IsOne(World world, INamedTypeSymbol type) =>
        type is { TypeKind: TypeKind.Class, IsAbstract: false, IsStatic: false, Arity: <= 1 } && type.ContainingType?.IsGenericType != true
        && type.Lineage().OfType<INamedTypeSymbol>().SelectMany(part => part.MemberNames) is var names
        && names.Any(Succeed.Contains) && !names.Contains("AwaitOnCompleted") && Find(world, type) is not null;

    public static Source? Find(World world, INamedTypeSymbol type)
    {
        IMethodSymbol? succeed = Public(type, Succeed).FirstOrDefault(method => type.Arity == 0
            ? method.Parameters is [] or [{ Type.SpecialType: SpecialType.System_Int32 }]
            : method.Parameters is [var only] && only.Type.Is(type.TypeArguments[0]));
        IMethodSymbol? fail = Public(type, "SetException", "TrySetException")
            .FirstOrDefault(method => method.Parameters is [var only] && only.Type.Is(world.Exception));
        ITypeSymbol? value = succeed?.Parameters.FirstOrDefault()?.Type;
        if (type.TypeKind != TypeKind.Class || succeed is null || (fail is null && HasWayToFail(world, type)) || Creation(type) is not { } creation
            || TaskOf(world, type, value) is not var (task, expression)
            || Awaitable.Find(world, task) is not { Fault: null } awaitable
            || (value is null ? !awaitable.IsValueless : !value.Is(awaitable.ResultType)))
        {
            return null;
        }
        string cancel = Cancellation(Public(type, "SetCanceled", "TrySetCanceled", "SetCancelled", "TrySetCancelled")) is { } call
            ? $"if (error is OperationCanceledException cancellation) source.{call}; else "
            : "";
        return new Source(task, value, true, $$"""
            var source = ({{type.Code()}})(Source ??= {{creation}});
            Task = {{expression}};
            KeepSource(number => source.{{succeed.Name}}({{Source.Result(value)}}), {{(fail is null ? "null" : $"error => {{ {cancel}source.{fail.Name}(error); }}")}});
            """)
        {
            CanFail = fail is not null,
            TryCode = TryCompletion(world, type, value, fail is not null),
            // What comes from a factory may belong to its pool again once it has been read.
            ResetCode = Factory(type) is null && type.Methods("Reset").Any(NeedsNothing) ? $"(({type.Code()})Source).Reset()" : null,
        };
    }

    // To take such a source for one that cannot fail would pass it with that path unchecked.
    private static bool HasWayToFail(World world, INamedTypeSymbol type) =>
        type.Lineage().SelectMany(part => part.GetMembers()).OfType<IMethodSymbol>().Any(method => method.DeclaredAccessibility == Accessibility.Public
            && ((method.MethodKind == MethodKind.Ordinary && method.Name.Contains("Cancel", StringComparison.Ordinal))
                || method.Parameters.Any(parameter => parameter.Type.Name == "ExceptionDispatchInfo" || parameter.Type.Lineage().Any(part => part.Is(world.Exception)))));

    private static string? TryCompletion(World world, INamedTypeSymbol type, ITypeSymbol? value, bool canFail)
    {
        bool Answers(string name, ITypeSymbol? argument) => Public(type, name).Any(method => method.ReturnType.SpecialType == SpecialType.System_Boolean
            && (argument is null ? method.Parameters.IsEmpty : method.Parameters is [var only] && only.Type.Is(argument)));

        string source = $"(({type.Code()})Source)";
        string cancel = Cancellation(Public(type, "TrySetCanceled", "TrySetCancelled").Where(method => method.ReturnType.SpecialType == SpecialType.System_Boolean)) is { } call
            ? $"error is OperationCanceledException cancellation ? {source}.{call} : "
            : "";
        string succeed = $"{source}.TrySetResult({Source.Result(value)})";
        return !Answers("TrySetResult", value) ? null
            : !canFail ? succeed
            : Answers("TrySetException", world.Exception) ? $"error is null ? {succeed} : {cancel}{source}.TrySetException(error)"
            : null;
    }

    private static IMethodSymbol[] Public(INamedTypeSymbol type, params string[] names) =>
        [.. type.Methods(names).Where(method => method.DeclaredAccessibility == Accessibility.Public)];

    private static bool NeedsNothing(IMethodSymbol method) =>
        method is { DeclaredAccessibility: Accessibility.Public, Arity: 0 } && method.Parameters.All(parameter => parameter.IsOptional);

    private static IMethodSymbol? Factory(INamedTypeSymbol type) => type.GetMembers("Create").Concat(type.GetMembers("Rent")).OfType<IMethodSymbol>()
        .FirstOrDefault(method => method.IsStatic && NeedsNothing(method) && method.ReturnType.Is(type));

    // A pooled source has a factory, and may have a constructor that only its pool should call.
    private static string? Creation(INamedTypeSymbol type) =>
        Factory(type) is { } factory ? $"{factory.Code()}()" : type.InstanceConstructors.Any(NeedsNothing) ? $"new {type.Code()}()" : null;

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

    private static string? Cancellation(IEnumerable<IMethodSymbol> methods) => methods
        .Where(method => method.Parameters is [] or [{ Type.Name: "CancellationToken" }]).MaxBy(method => method.Parameters.Length) is { } cancel
        ? $"{cancel.Name}({(cancel.Parameters.IsEmpty ? "" : "cancellation.CancellationToken")})"
        : null;
}

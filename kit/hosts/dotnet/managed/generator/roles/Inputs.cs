using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Makes the tasks that a wrapper or a combinator takes from the kit's own, which are Task&lt;int&gt;.</summary>
internal static class Inputs
{
    public const string SourceType = Tasks + "TaskCompletionSource<int>";

    public const string TaskType = Tasks + "Task<int>";

    public const string FinishInput = $$"""
        static void FinishInput({{SourceType}} source, int result, Exception error)
        {
            if (error is null) source.SetResult(result);
            else if (error is OperationCanceledException) source.SetCanceled();
            else source.SetException(error);
        }
        """;

    private const string Tasks = "global::System.Threading.Tasks.";

    /// <summary>Code of the given type, or null if the kit cannot make that type.</summary>
    public static string? Convert(World world, ITypeSymbol type, string input)
    {
        if (type is not INamedTypeSymbol { Arity: <= 1 } named || named.TypeArguments.Any(argument => argument.SpecialType != SpecialType.System_Int32))
        {
            return null;
        }
        string arity = named.Arity == 0 ? "" : "`1";
        if (named.OriginalDefinition.Is(world.Core("System.Threading.Tasks.Task" + arity)))
        {
            return $"(({type.Code()}){input})";
        }
        // A pooled ValueTask objects to being awaited twice, as one over a Task does not.
        string builder = named.OriginalDefinition.Is(world.Core("System.Threading.Tasks.ValueTask" + arity))
            ? $"[AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder{(named.Arity == 0 ? "" : "<>")}))] "
            : "";
        return named.BuilderMarker() is null || Awaitable.Find(world, type) is null ? null
            : $"((Func<{TaskType}, {type.Code()}>)({builder}static async {type.Code()} ({TaskType} input) => await input.ConfigureAwait(false)))({input})";
    }

    /// <summary>The same for an array, a span or a list of such tasks.</summary>
    public static string? ConvertAll(World world, ITypeSymbol type)
    {
        ITypeSymbol? element = (type as IArrayTypeSymbol)?.ElementType ?? (type as INamedTypeSymbol)?.TypeArguments.FirstOrDefault();
        if (element is null || Convert(world, element, "each") is not { } conversion)
        {
            return null;
        }
        string array = $"use.ConvertInputs(each => {conversion})";
        return type.Name == "List" ? $"new {type.Code()}({array})"
            : world.Compilation.HasImplicitConversion(world.Compilation.CreateArrayTypeSymbol(element), type) ? $"(({type.Code()}){array})"
            : null;
    }

    /// <summary>The method with int for each of its type parameters, or null if their constraints forbid that.</summary>
    public static IMethodSymbol? OverIntegers(World world, IMethodSymbol method) =>
        method.Arity == 0 ? method
        : method.TypeParameters.Any(parameter => parameter.HasReferenceTypeConstraint || !parameter.ConstraintTypes.IsEmpty) ? null
        : method.Construct([.. method.TypeParameters.Select(_ => world.Integer)]);
}

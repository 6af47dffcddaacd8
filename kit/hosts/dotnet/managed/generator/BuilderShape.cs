using System;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>
/// Says what is wrong with a builder's declaration, naming the member. The compiler decides
/// whether anything is; its own messages do not say what it expected.
/// </summary>
internal sealed class BuilderShape(World world, INamedTypeSymbol builder, ITypeSymbol task, ITypeSymbol? result)
{
    public static readonly string[] MemberNames =
        ["Create", "Start", "SetStateMachine", "SetResult", "SetException", "AwaitOnCompleted", "AwaitUnsafeOnCompleted", "Task"];

    /// <summary>A fault that leaves no builder to look at.</summary>
    public static (Shape Shape, string Text)? AttributeFault(Candidate candidate)
    {
        (INamedTypeSymbol type, INamedTypeSymbol? builder) = (candidate.Type, candidate.Builder);
        if (builder is null)
        {
            return (Shape.Attribute, $"The AsyncMethodBuilder attribute of {candidate.Name} names no class or struct.");
        }
        string name = builder.Spelling();
        if (type.Arity > 1)
        {
            return (Shape.ArityAndAccess, $"{candidate.Name} has {type.Arity} type parameters, and a task type may have one at most.");
        }
        if (type.Arity == 1 && !(builder.Arity == 1 && builder.ContainingType?.IsGenericType != true && (builder.IsUnboundGenericType || builder.IsDefinition)))
        {
            return (Shape.Attribute, $"The AsyncMethodBuilder attribute of {candidate.Name} names {name}, which is not an open generic type with one parameter.");
        }
        if (type.Arity == 0 && builder.IsGenericType)
        {
            return (Shape.Attribute, $"The AsyncMethodBuilder attribute of the non-generic {candidate.Name} names the generic {name}.");
        }
        return type.DeclaredAccessibility == builder.DeclaredAccessibility ? null : (Shape.ArityAndAccess,
            $"{candidate.Name} is {Access(type)}, but its builder {builder.OriginalDefinition.Spelling()} is {Access(builder)}.");
    }

    public string? MemberFault()
    {
        string value = result is null ? "" : $"{builder.OriginalDefinition.TypeParameters[0].Name} result";
        const string AwaitParameters = "<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)";
        return Fault("Create", $"static {Name} Create()", member => member is IMethodSymbol { IsStatic: true, Arity: 0, Parameters: [] } create && create.ReturnType.Is(builder))
            ?? Fault("Task", $"{task.OriginalDefinition.Spelling()} Task {{ get; }}", member => member is IPropertySymbol { IsStatic: false, GetMethod: not null } property && property.Type.Is(task))
            ?? Fault("Start", "void Start<TStateMachine>(ref TStateMachine stateMachine)", member => TakesByReference(member, 1))
            ?? Fault("SetStateMachine", "void SetStateMachine(IAsyncStateMachine stateMachine)", member => Takes(member, world.CompilerService("IAsyncStateMachine")))
            ?? Fault("SetResult", $"void SetResult({value})", member => Takes(member, result))
            ?? Fault("SetException", "void SetException(Exception exception)", member => Takes(member, world.Exception))
            ?? Fault("AwaitOnCompleted", "void AwaitOnCompleted" + AwaitParameters, member => TakesByReference(member, 2))
            ?? Fault("AwaitUnsafeOnCompleted", "void AwaitUnsafeOnCompleted" + AwaitParameters, member => TakesByReference(member, 2))
            ?? PlainAwaitFault();
    }

    public string? MachineFault(Form form)
    {
        IMethodSymbol? narrow = Generic("Start", "AwaitOnCompleted", "AwaitUnsafeOnCompleted")
            .FirstOrDefault(method => AsksForMore(method.TypeParameters[^1], "IAsyncStateMachine"));
        return narrow is null ? null : $"{Name}.{narrow.Name} constrains {narrow.TypeParameters[^1].Name} so that it rejects the "
            + (form == Form.Struct ? "struct state machine of a Release build." : "class state machine of a Debug build.");
    }

    /// <summary>Why a well-formed builder cannot await the kit's probes, or null.</summary>
    public string? AwaiterRestriction()
    {
        IMethodSymbol? narrow = Generic("AwaitOnCompleted", "AwaitUnsafeOnCompleted")
            .FirstOrDefault(method => AsksForMore(method.TypeParameters[0], "INotifyCompletion", "ICriticalNotifyCompletion"));
        return narrow is null ? null : $"{Name}.{narrow.Name} constrains {narrow.TypeParameters[0].Name}, so a method can await only certain awaitables, and none of the kit's probes";
    }

    private string Name => builder.OriginalDefinition.Spelling();

    private static string Access(ISymbol symbol) => Microsoft.CodeAnalysis.CSharp.SyntaxFacts.GetText(symbol.DeclaredAccessibility);

    private static bool AsksForMore(ITypeParameterSymbol parameter, params string[] usual) =>
        parameter.HasValueTypeConstraint || parameter.HasReferenceTypeConstraint || parameter.HasConstructorConstraint
        || parameter.ConstraintTypes.Any(constraint => !usual.Contains(constraint.Name));

    private static bool Takes(ISymbol member, ITypeSymbol? parameter) =>
        member is IMethodSymbol { IsStatic: false, ReturnsVoid: true, Arity: 0 } method
        && (parameter is null ? method.Parameters.IsEmpty : method.Parameters is [{ RefKind: RefKind.None } only] && only.Type.Is(parameter));

    private static bool TakesByReference(ISymbol member, int count) =>
        member is IMethodSymbol { IsStatic: false, ReturnsVoid: true } method && method.Arity == count && method.Parameters.Length == count
        && method.Parameters.All(parameter => parameter.RefKind == RefKind.Ref && parameter.Type.Is(method.TypeParameters[parameter.Ordinal]));

    private IMethodSymbol[] Generic(params string[] names) =>
        [.. names.SelectMany(name => builder.GetMembers(name)).OfType<IMethodSymbol>().Where(method => method.Arity > 0)];

    private string? PlainAwaitFault() =>
        Generic("AwaitOnCompleted").Any(method => method.TypeParameters[0].ConstraintTypes.Any(type => type.Name == "ICriticalNotifyCompletion"))
            ? $"{Name}.AwaitOnCompleted asks for ICriticalNotifyCompletion, but it gets the awaiters that have only INotifyCompletion."
            : null;

    private string? Fault(string name, string declaration, Func<ISymbol, bool> fits)
    {
        ISymbol[] members = [.. builder.GetMembers(name)];
        if (members.Where(fits).Any(member => ((member as IPropertySymbol)?.GetMethod ?? member).DeclaredAccessibility == Accessibility.Public))
        {
            return null;
        }
        string problem = members.Any(fits) ? $"{Name}.{name} is not public"
            : members.Length > 0 ? $"{Name}.{name} has the wrong signature"
            : builder.Lineage().Any(part => !part.GetMembers(name).IsEmpty) ? $"{Name} only inherits {name}"
            : $"{Name} has no {name}";
        return $"{problem}. The builder must declare: public {declaration}";
    }
}

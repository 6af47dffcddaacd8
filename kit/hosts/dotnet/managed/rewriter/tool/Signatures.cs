using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>The types of a member's signature, as the method that uses the member sees them.
/// </summary>
internal static class Signatures
{
    public static TypeReference TypeOf(FieldReference field) => Close(field.FieldType, field);

    public static TypeReference[] ParameterTypes(MethodReference method) =>
        [.. method.Parameters.Select(parameter => Close(parameter.ParameterType, method))];

    public static TypeReference WithoutModifiers(TypeReference type) => type switch
    {
        IModifierType modified => WithoutModifiers(modified.ElementType),
        PinnedType pinned => WithoutModifiers(pinned.ElementType),
        _ => type,
    };

    public static TypeReference Outermost(TypeReference type) =>
        type.DeclaringType is { } outer ? Outermost(outer) : type;

    /// <summary>The type as its own code refers to it: over its own type parameters.</summary>
    public static TypeReference Self(TypeDefinition type)
    {
        if (!type.HasGenericParameters)
            return type;
        var self = new GenericInstanceType(type);
        foreach (GenericParameter parameter in type.GenericParameters)
            self.GenericArguments.Add(parameter);
        return self;
    }

    private static TypeReference Close(TypeReference open, MemberReference member)
    {
        TypeReference type = WithoutModifiers(open);
        if (!type.ContainsGenericParameter)
            return type;
        switch (type)
        {
            case GenericParameter parameter:
                IGenericInstance? owner = parameter.Type == GenericParameterType.Type
                    ? member.DeclaringType as IGenericInstance
                    : member as IGenericInstance;
                return owner?.GenericArguments[parameter.Position] ?? parameter;
            case GenericInstanceType generic:
                var closed = new GenericInstanceType(generic.ElementType);
                foreach (TypeReference argument in generic.GenericArguments)
                    closed.GenericArguments.Add(Close(argument, member));
                return closed;
            case ArrayType array:
                return new ArrayType(Close(array.ElementType, member), array.Rank);
            case ByReferenceType reference:
                return new ByReferenceType(Close(reference.ElementType, member));
            default:
                return member.Module.TypeSystem.IntPtr; // a pointer of some kind
        }
    }
}

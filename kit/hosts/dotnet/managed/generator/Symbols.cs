using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Questions about the compiler's symbols.</summary>
internal static class Symbols
{
    private static readonly SymbolDisplayFormat NameFormat =
        SymbolDisplayFormat.FullyQualifiedFormat.WithGlobalNamespaceStyle(SymbolDisplayGlobalNamespaceStyle.Omitted);

    /// <summary>For people: Acme.Job&lt;T&gt;.</summary>
    public static string Spelling(this ITypeSymbol type) => type.ToDisplayString(NameFormat);

    /// <summary>For generated code.</summary>
    public static string Code(this ISymbol symbol) => symbol is ITypeSymbol
        ? symbol.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat)
        : $"{AdapterFile.Qualify(symbol.ContainingType)}.{symbol.NameCode()}";

    public static string NameCode(this ISymbol member) => $"@{member.Name}{TypeArguments(member as IMethodSymbol)}";

    public static bool Mentions(this string name, params string[] words) => words.Any(word => name.Contains(word, StringComparison.OrdinalIgnoreCase));

    public static bool IsBoolean(this ITypeSymbol type) => type.SpecialType == SpecialType.System_Boolean;

    // By name, since a library for an older framework has its own copy of the attribute.
    public static AttributeData? BuilderMarker(this INamedTypeSymbol type) =>
        type.GetAttributes().FirstOrDefault(attribute => attribute.AttributeClass?.Name == "AsyncMethodBuilderAttribute");

    /// <summary>With those of the types that it is nested in, outermost first.</summary>
    public static IEnumerable<ITypeSymbol> AllTypeArguments(this INamedTypeSymbol type) => [.. type.ContainingType?.AllTypeArguments() ?? [], .. type.TypeArguments];

    public static string FullMetadataName(this INamedTypeSymbol type) =>
        type.ContainingType is { } outer ? $"{outer.FullMetadataName()}+{type.MetadataName}"
        : type.ContainingNamespace.IsGlobalNamespace ? type.MetadataName
        : $"{type.ContainingNamespace.ToDisplayString(NameFormat.WithMiscellaneousOptions(default))}.{type.MetadataName}";

    public static bool Is(this ISymbol? first, ISymbol? second) => SymbolEqualityComparer.Default.Equals(first, second);

    public static bool IsPublic(this ISymbol? symbol) =>
        symbol is null || (symbol.DeclaredAccessibility == Accessibility.Public && symbol.ContainingType.IsPublic());

    /// <summary>Public, or made so by <see cref="Publicizer"/>.</summary>
    public static bool IsReachable(this ISymbol member) =>
        member.DeclaredAccessibility is Accessibility.Public or Accessibility.Internal or Accessibility.ProtectedOrInternal;

    public static bool Implements(this ITypeSymbol type, ISymbol contract) =>
        type.Is(contract) || type.AllInterfaces.Any(candidate => candidate.Is(contract));

    public static bool IsConstrained(this ITypeParameterSymbol parameter) =>
        parameter.HasValueTypeConstraint || parameter.HasReferenceTypeConstraint || parameter.HasConstructorConstraint
        || !parameter.ConstraintTypes.IsEmpty;

    /// <summary>Gives a generic definition its argument, and the types that it is nested in too.</summary>
    public static INamedTypeSymbol With(this INamedTypeSymbol definition, ITypeSymbol? argument)
    {
        if (argument is null)
        {
            return definition;
        }
        INamedTypeSymbol nested = definition.ContainingType is { IsGenericType: true } outer ? outer.With(argument).GetTypeMembers(definition.Name, definition.Arity)[0] : definition;
        return nested.Arity == 0 ? nested : nested.Construct([.. nested.TypeParameters.Select(_ => argument)]);
    }

    /// <summary>The type and those that it inherits members from.</summary>
    public static IEnumerable<ITypeSymbol> Lineage(this ITypeSymbol type)
    {
        for (ITypeSymbol? current = type; current is not null; current = current.BaseType)
        {
            yield return current;
        }
        foreach (INamedTypeSymbol inherited in type.TypeKind == TypeKind.Interface ? type.AllInterfaces : [])
        {
            yield return inherited;
        }
    }

    public static IEnumerable<IMethodSymbol> Methods(this ITypeSymbol type, params string[] names) =>
        type.InstanceMembers(names).OfType<IMethodSymbol>().Where(method => method.Arity == 0);

    public static IPropertySymbol? Property(this ITypeSymbol type, params string[] names) =>
        type.InstanceMembers(names).OfType<IPropertySymbol>().FirstOrDefault(property => property.GetMethod?.IsReachable() == true);

    public static IPropertySymbol? Flag(this ITypeSymbol type, params string[] names) =>
        type.Property(names) is { Type.SpecialType: SpecialType.System_Boolean } flag ? flag : null;

    /// <summary>The assembly that the type, or one that it is made of, should have come from.</summary>
    public static string? MissingAssembly(this ITypeSymbol? type) => type is null ? null
        : type.Lineage().FirstOrDefault(part => part.TypeKind == TypeKind.Error)?.ContainingAssembly?.Name;

    private static IEnumerable<ISymbol> InstanceMembers(this ITypeSymbol type, string[] names) =>
        names.SelectMany(name => type.Lineage().SelectMany(part => part.GetMembers(name)))
            .Where(member => !member.IsStatic && member.IsReachable());

    private static string TypeArguments(IMethodSymbol? method) =>
        method is { Arity: > 0 } ? $"<{string.Join(", ", method.TypeArguments.Select(Code))}>" : "";
}

using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Awaitcheck.Generator;

/// <summary>A type that can carry any of the kit's numbers, and the code for its codec.</summary>
internal sealed record Carrier(ITypeSymbol Type, string Codec);

/// <summary>Chooses the result types that a subject accepts.</summary>
internal static class ResultTypes
{
    /// <summary>The choices for the default result type, best first.</summary>
    public static IEnumerable<Carrier> Carriers(World world, List<AdapterFile> adapters)
    {
        foreach (AdapterFile adapter in adapters)
        {
            if (adapter.Hooks.Find(hook => hook.Name == "MakeResult") is { } make && adapter.Hooks.Find(hook => hook.Name == "ReadResult") is { } read)
            {
                adapter.NoteUse(make);
                adapter.NoteUse(read);
                yield return new Carrier(make.ReturnType, $"Codec.Adapted<{make.ReturnType.Code()}>({make.Code()}, {read.Code()})");
            }
        }
        yield return new Carrier(world.Integer, "Codec.Integers");
        yield return new Carrier(world.Driver("Reference"), "Codec.References");
        yield return new Carrier(world.Driver("Wide"), "Codec.Wides");
        yield return new Carrier(world.Exception, "Codec.Exceptions");
        yield return new Carrier(world.Core("System.Int64"), "Codec.Longs");
        yield return new Carrier(world.Core("System.String"), "Codec.Strings");
        yield return new Carrier(world.Core("System.Object"), "Codec.Objects");
    }

    /// <summary>The types after the default one, as Codec.Of makes them.</summary>
    public static (ResultType Kind, ITypeSymbol Type)[] Others(World world, ITypeSymbol task) =>
    [
        (ResultType.Reference, world.Driver("Reference")),
        (ResultType.Wide, world.Driver("Wide")),
        (ResultType.Exception, world.Exception),
        (ResultType.Bool, world.Core("System.Boolean")),
        (ResultType.Money, world.Core("System.Decimal")),
        (ResultType.Real, world.Core("System.Double")),
        (ResultType.Task, task),
    ];

    public static bool IsConstrained(Candidate candidate) =>
        candidate.Type.AllTypeArguments().OfType<ITypeParameterSymbol>().Concat(candidate.Builder?.OriginalDefinition.TypeParameters ?? []).Any(Symbols.IsConstrained);

    /// <summary>Asks the compiler which of the types meet the subject's constraints.</summary>
    public static HashSet<ITypeSymbol> Accepted(World world, Candidate candidate, ITypeSymbol[] types)
    {
        var accepted = new HashSet<ITypeSymbol>(types, SymbolEqualityComparer.Default);
        if (!IsConstrained(candidate))
        {
            return accepted;
        }
        INamedTypeSymbol builder = candidate.Builder?.OriginalDefinition ?? candidate.Type;
        SyntaxTree lines = CSharpSyntaxTree.ParseText(string.Concat(types.Select((type, line) =>
            $"[System.Obsolete] class Line{line} {{ {candidate.Type.With(type).Code()} a; {builder.With(type).Code()} b; }}\n")));
        foreach (Diagnostic error in world.Opened.AddSyntaxTrees(lines).GetDeclarationDiagnostics().Errors().Where(error => error.Location.IsInSource))
        {
            accepted.Remove(types[error.Location.GetLineSpan().StartLinePosition.Line]);
        }
        return accepted;
    }
}

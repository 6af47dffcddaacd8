using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Awaitcheck.Generator;

/// <summary>The target, its adapters and the framework, as one set of symbols.</summary>
internal sealed class World
{
    public World(Target target, List<AdapterFile> adapters)
    {
        (Target, Adapters) = (target, adapters);
        Compilation = CSharpCompilation.Create(
            "Awaitcheck.Model",
            references: [.. target.Declared, .. adapters.Select(adapter => adapter.Image.Reference)],
            options: new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, metadataImportOptions: MetadataImportOptions.All));
        foreach (Image image in target.Images)
        {
            IAssemblySymbol assembly = AssemblyOf(image);
            if (assembly.GetAttributes().Any(attribute => attribute.AttributeClass?.Name == "ReferenceAssemblyAttribute"))
            {
                throw new InputException($"{target.Request.Name}: a reference assembly, which has no code; use the one in bin or lib");
            }
            Types.AddRange(TypesIn(assembly.GlobalNamespace));
        }
        ExtensionAwaiters = [.. Types.Concat(target.Siblings.SelectMany(image => TypesIn(AssemblyOf(image).GlobalNamespace)).Where(type => type.IsPublic()))
            .Where(type => type.IsStatic && type.MemberNames.Contains("GetAwaiter"))
            .SelectMany(type => type.GetMembers("GetAwaiter")).OfType<IMethodSymbol>()
            .Where(method => method is { IsExtensionMethod: true, Parameters.Length: 1 } && method.IsReachable())
            .OrderBy(method => !method.IsPublic())];
        adapters.ForEach(adapter => adapter.FindHooks(TypesIn(AssemblyOf(adapter.Image).GlobalNamespace)));
    }

    public Target Target { get; }

    public List<AdapterFile> Adapters { get; }

    public CSharpCompilation Compilation { get; }

    /// <summary>The target's types, without those that the compiler made.</summary>
    public List<INamedTypeSymbol> Types { get; } = [];

    public List<IMethodSymbol> ExtensionAwaiters { get; }

    /// <summary>An empty compilation in which the internals of the target and its adapters are open.</summary>
    public CSharpCompilation Opened => field ??= CSharpCompilation.Create(
        "Awaitcheck.Opened",
        references: [.. Target.Opened, .. Adapters.Select(adapter => Publicizer.Open(adapter.Image).WithAliases(["global", adapter.ClassName]))],
        options: new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, deterministic: true, warningLevel: 0));

    public INamedTypeSymbol Exception => Core("System.Exception");

    public ITypeSymbol Integer => Core("System.Int32");

    /// <summary>The target's static methods, by the definition of the type that they return.</summary>
    public ILookup<ISymbol, IMethodSymbol> StaticMethodsByResult => field ??= Types.SelectMany(type => type.GetMembers()).OfType<IMethodSymbol>()
        .Where(method => method is { IsStatic: true, MethodKind: MethodKind.Ordinary, Parameters.Length: <= 3, ReturnsVoid: false } && method.IsReachable())
        .ToLookup<IMethodSymbol, ISymbol>(method => method.ReturnType.OriginalDefinition, SymbolEqualityComparer.Default);

    /// <summary>Whether users see the type. Source has no outside, so there they see all.</summary>
    public bool IsOutward(INamedTypeSymbol type) => type.OriginalDefinition.IsPublic() || Target.Request.Sources.Count > 0;

    /// <summary>A type of the framework, whatever copies of it the target has.</summary>
    public INamedTypeSymbol Core(string name) => Compilation.ObjectType.ContainingAssembly.GetTypeByMetadataName(name)!;

    public INamedTypeSymbol CompilerService(string name) => Core("System.Runtime.CompilerServices." + name);

    public INamedTypeSymbol Driver(string name) => Compilation.GetTypeByMetadataName("Awaitcheck." + name)!;

    public bool Converts(ITypeSymbol from, ITypeSymbol to) =>
        Compilation.ClassifyConversion(from, to) is { IsImplicit: true, IsUserDefined: false };

    private static IEnumerable<INamedTypeSymbol> TypesIn(INamespaceOrTypeSymbol container)
    {
        IEnumerable<INamespaceOrTypeSymbol> children = container is INamespaceSymbol space ? space.GetMembers() : container.GetTypeMembers();
        foreach (INamespaceOrTypeSymbol child in children.Where(child => !child.Name.StartsWith('<')))
        {
            if (child is INamedTypeSymbol type)
            {
                yield return type;
            }
            foreach (INamedTypeSymbol nested in TypesIn(child))
            {
                yield return nested;
            }
        }
    }

    private IAssemblySymbol AssemblyOf(Image image) =>
        Compilation.GetAssemblyOrModuleSymbol(image.Reference) as IAssemblySymbol
        ?? throw new InputException($"{Target.Request.Name}: the assembly {image.Name} is damaged");
}

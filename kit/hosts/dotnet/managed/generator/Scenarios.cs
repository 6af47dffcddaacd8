using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Lists the target's tests. How each is run is for Awaitcheck.Scenarios to work out.</summary>
internal static class Scenarios
{
    private const int MostRows = 64; // AWC_MAX_VARIANTS

    private static readonly string[] TestMarks =
    [
        "Xunit.FactAttribute", "Xunit.TheoryAttribute", "Xunit.v3.IFactAttribute",
        "NUnit.Framework.Interfaces.ISimpleTestBuilder", "NUnit.Framework.Interfaces.ITestBuilder",
        "NUnit.Framework.TestAttribute", "NUnit.Framework.TestCaseAttribute", "NUnit.Framework.TestCaseSourceAttribute",
        "Microsoft.VisualStudio.TestTools.UnitTesting.TestMethodAttribute", "TUnit.Core.TestAttribute",
    ];

    private static readonly string[] Runners =
    [
        "Microsoft.Testing.", "Microsoft.TestPlatform.", "Microsoft.VisualStudio.TestPlatform.ObjectModel",
        "Microsoft.VisualStudio.TestPlatform.MSTest", "MSTest.TestAdapter", "NUnit3.TestAdapter", "xunit.runner.", "xunit.v3.runner.", "xunit.v3.mtp",
    ];

    private static readonly string[] SkipMarks =
    [
        "NUnit.Framework.IgnoreAttribute", "NUnit.Framework.ExplicitAttribute",
        "Microsoft.VisualStudio.TestTools.UnitTesting.IgnoreAttribute",
    ];

    /// <summary>A test project refers to these for its Main. They are large, and no test needs them rewritten.</summary>
    public static bool IsOfRunner(string assembly) => Runners.Any(prefix => assembly.StartsWith(prefix, StringComparison.Ordinal));

    public static void Write(World world)
    {
        var tests = (
            from type in world.Types
            where type.TypeKind is TypeKind.Class && (type.IsStatic || !type.IsAbstract)
            from method in MethodsOf(type)
            where IsScenario(type, method) || Marks(method).Any(mark => Is(mark, TestMarks))
            where !type.IsGenericType || type.GetAttributes().Any(mark => Is(mark, ["NUnit.Framework.TestFixtureAttribute"])) || !IsBase(world, type)
            select (Type: type, Method: method)).ToList();
        var namesakes = tests.ToLookup(test => NameOf(test.Type, test.Method));
        Manifest.Write(world.Target, [.. tests.Select(test => Fields(world.Target, test.Type, test.Method, namesakes[NameOf(test.Type, test.Method)].Count() > 1))]);

        // The rewriter marks the timers that these start as the tests' own.
        File.WriteAllLines(
            Path.Join(world.Target.Request.Output, "test-classes"),
            tests.SelectMany(test => test.Type.Lineage()).OfType<INamedTypeSymbol>().Select(type => type.FullMetadataName()).Distinct());
    }

    private static IEnumerable<(string Key, object Value)> Fields(Target target, INamedTypeSymbol type, IMethodSymbol method, bool hasNamesake)
    {
        string parameters = hasNamesake ? $"({string.Join(", ", method.Parameters.Select(parameter => parameter.Type.Spelling()))})" : "";
        yield return ("subject", NameOf(type, method) + parameters);
        yield return ("role", (int)Role.Scenario);
        yield return ("test", string.Join('|', (string[])[type.ContainingAssembly.Name, type.FullMetadataName(), method.Name, .. method.Parameters.Select(parameter => parameter.Type.MetadataName)]));
        yield return ("rows", method.Parameters.IsEmpty && !type.GetAttributes().Any(mark => mark.AttributeClass?.Name.StartsWith("TestFixture", StringComparison.Ordinal) == true && !mark.ConstructorArguments.IsEmpty) ? 1 : MostRows);
        if (target.ImageOf(method)?.FirstLineOf([method]) is var (file, line))
        {
            yield return ("file", file);
            yield return ("line", line);
        }
        if (SkipReason([.. Marks(method), .. type.Lineage().SelectMany(level => level.GetAttributes())]) is { } reason)
        {
            yield return ("standing", (int)Standing.SwitchedOff);
            yield return ("reason", reason);
        }
    }

    private static string NameOf(INamedTypeSymbol type, IMethodSymbol method) => $"{type.Spelling()}.{method.Name}";

    private static bool IsBase(World world, INamedTypeSymbol type) => world.Types.Exists(other => type.Is(other.BaseType?.OriginalDefinition));

    private static bool IsScenario(INamedTypeSymbol type, IMethodSymbol method) =>
        type.Name.EndsWith("Scenarios", StringComparison.Ordinal) && method.ContainingType.Is(type)
        && method is { IsStatic: true, DeclaredAccessibility: Accessibility.Public, Parameters.IsEmpty: true, IsGenericMethod: false };

    /// <summary>With those that it inherits and does not override or hide.</summary>
    private static IEnumerable<IMethodSymbol> MethodsOf(INamedTypeSymbol type) =>
        type.Lineage().SelectMany(level => level.GetMembers()).OfType<IMethodSymbol>()
            .Where(method => method.MethodKind == MethodKind.Ordinary && !method.Name.StartsWith('<'))
            .DistinctBy(method => $"{method.Name} {string.Join(' ', method.Parameters.Select(parameter => parameter.Type.Spelling()))}");

    private static IEnumerable<AttributeData> Marks(IMethodSymbol? method) =>
        method is null ? [] : [.. method.GetAttributes(), .. Marks(method.OverriddenMethod)];

    private static bool Is(AttributeData mark, string[] names) =>
        mark.AttributeClass is { } type && type.Lineage().Concat(type.AllInterfaces).Any(level => names.Contains(level.ToDisplayString()));

    // A skip that depends on a condition is left until the test is run.
    private static string? SkipReason(AttributeData[] marks)
    {
        foreach (AttributeData mark in marks)
        {
            Dictionary<string, object?> named = mark.NamedArguments.Where(argument => argument.Value.Kind != TypedConstantKind.Array)
                .ToDictionary(argument => argument.Key, argument => argument.Value.Value);
            if (Is(mark, SkipMarks) && !named.ContainsKey("Until"))
            {
                return $"It is marked [{mark.AttributeClass!.Name.Replace("Attribute", "", StringComparison.Ordinal)}]. {mark.ConstructorArguments.FirstOrDefault().Value}".TrimEnd();
            }
            if (Is(mark, TestMarks) && named.GetValueOrDefault("Skip") is string reason && !named.ContainsKey("SkipWhen") && !named.ContainsKey("SkipUnless"))
            {
                return $"It is marked to be skipped: {reason}";
            }
            if (Is(mark, TestMarks) && named.GetValueOrDefault("Explicit") is true && mark.AttributeClass!.Name != "TestCaseAttribute")
            {
                return "It is marked as explicit.";
            }
        }
        return null;
    }
}

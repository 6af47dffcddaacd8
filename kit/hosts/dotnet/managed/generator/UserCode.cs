using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Awaitcheck.Generator;

/// <summary>Compiles a user's file as the Release build of a new project would.</summary>
internal static class UserCode
{
    private const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    private static readonly CSharpParseOptions Syntax = new CSharpParseOptions(LanguageVersion.Latest)
        .WithPreprocessorSymbols((string[])[
            "RELEASE", "TRACE", "NET", "NETCOREAPP", $"NET{Environment.Version.Major}_0",
            .. "1_0 1_1 2_0 2_1 2_2 3_0 3_1".Split(' ').Select(version => $"NETCOREAPP{version}_OR_GREATER"),
            .. Enumerable.Range(5, Environment.Version.Major - 4).Select(major => $"NET{major}_0_OR_GREATER")])
        .WithFeatures([new("FileBasedProgram", "true")]);

    /// <param name="opened">The assemblies whose internals the code may use.</param>
    public static (CSharpCompilation Compilation, byte[] Bytes) Compile(
        string name, string path, string label, IEnumerable<MetadataReference> references, IEnumerable<Image> opened)
    {
        SyntaxTree tree = CSharpSyntaxTree.ParseText(Read(path, label), Syntax, path);
        bool isProgram = tree.GetCompilationUnitRoot().Members.Any(member => member is GlobalStatementSyntax);
        var options = new CSharpCompilationOptions(
            isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: OptimizationLevel.Release, allowUnsafe: true, deterministic: true, warningLevel: 0);
        var plain = CSharpCompilation.Create(name, [tree, Parse(AccessChecksIgnored(opened))], references, options);

        // Implicit usings can also make a name ambiguous, in a file that was written without them.
        Diagnostic? firstError = null;
        foreach (CSharpCompilation compilation in new[] { plain.AddSyntaxTrees(Parse(ImplicitUsings)), plain })
        {
            using var output = new MemoryStream();
            EmitResult result = compilation.Emit(output, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
            if (result.Success)
            {
                return (compilation, output.ToArray());
            }
            firstError ??= result.Diagnostics.Errors().OrderBy(error => error.Location.SourceSpan.Start).First();
        }
        throw new InputException($"{label}:{firstError!.Location.GetLineSpan().StartLinePosition.Line + 1}: {firstError.InWords()}");
    }

    /// <summary>The runtime knows this attribute by name, and lets its assembly into the others.</summary>
    public static string AccessChecksIgnored(IEnumerable<Image> images) => !images.Any() ? "" : $$"""
        {{string.Concat(images.Select(image => $"[assembly: System.Runtime.CompilerServices.IgnoresAccessChecksTo({SymbolDisplay.FormatLiteral(image.Name, quote: true)})]"))}}
        namespace System.Runtime.CompilerServices
        {
            [AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
            internal sealed class IgnoresAccessChecksToAttribute(string name) : Attribute;
        }
        """;

    public static IEnumerable<Diagnostic> Errors(this IEnumerable<Diagnostic> diagnostics) =>
        diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error);

    public static string InWords(this Diagnostic error) => $"error {error.Id}: {error.GetMessage(CultureInfo.InvariantCulture)}";

    private static SyntaxTree Parse(string code) => CSharpSyntaxTree.ParseText(code, Syntax, encoding: Encoding.UTF8);

    private static SourceText Read(string path, string label)
    {
        using FileStream file = File.OpenRead(path);
        try
        {
            return SourceText.From(file, throwIfBinaryDetected: true);
        }
        catch (InvalidDataException)
        {
            throw new InputException($"{label}: not C# source, but a binary file");
        }
    }
}

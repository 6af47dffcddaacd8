using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.Unicode;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Awaitcheck.Generator;

/// <summary>Compiles a user's files as the Release build of a new project would.</summary>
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
        string name, IEnumerable<string> paths, IEnumerable<string> defines, IEnumerable<MetadataReference> references, IEnumerable<Image> opened)
    {
        CSharpParseOptions syntax = Syntax.WithPreprocessorSymbols(Syntax.PreprocessorSymbolNames.Concat(defines));
        SyntaxTree[] trees = [.. paths.Select(path => CSharpSyntaxTree.ParseText(Read(path), syntax, path))];
        bool isProgram = trees.Any(tree => tree.GetCompilationUnitRoot().Members.Any(member => member is GlobalStatementSyntax));
        var options = new CSharpCompilationOptions(
            isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: OptimizationLevel.Release, allowUnsafe: true, deterministic: true, warningLevel: 0);
        var plain = CSharpCompilation.Create(name, [.. trees, Parse(AccessChecksIgnored(opened))], references, options);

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
            firstError ??= result.Diagnostics.Errors().MinBy(error => (!IsClash(error), Array.IndexOf(trees, error.Location.SourceTree), error.Location.SourceSpan.Start));
        }
        FileLinePositionSpan place = firstError!.Location.GetLineSpan();
        string file = string.IsNullOrEmpty(place.Path) ? trees[0].FilePath : place.Path;
        throw new InputException($"{Label(file)}:{place.StartLinePosition.Line + 1}: {firstError.InWords()}{EncodingAdvice(file)}");
    }

    public static bool HasMetadata(this PortableExecutableReference reference)
    {
        try
        {
            return reference.GetMetadata() is AssemblyMetadata assembly && assembly.GetModules().Length > 0;
        }
        catch (BadImageFormatException)
        {
            return false;
        }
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

    /// <summary>Two files declare one type, or both are programs. target.c looks for these ids.</summary>
    private static bool IsClash(Diagnostic error) => error.Id is "CS0101" or "CS8802";

    private static string Label(string path) =>
        Path.GetRelativePath(".", path) is var relative && !relative.StartsWith("../", StringComparison.Ordinal) ? relative : path;

    /// <summary>As in the compiler, a stray byte in a comment or a string does no harm.</summary>
    private static string EncodingAdvice(string path) =>
        File.ReadAllBytes(path) is not ([0xFF, 0xFE, ..] or [0xFE, 0xFF, ..]) and var bytes && (!Utf8.IsValid(bytes) || bytes.Contains((byte)0))
            ? " (the file is not UTF-8: save it as UTF-8, or as UTF-16 with a byte order mark)"
            : "";

    private static SourceText Read(string path)
    {
        using FileStream file = File.OpenRead(path);
        try
        {
            return SourceText.From(file, throwIfBinaryDetected: true);
        }
        catch (InvalidDataException)
        {
            throw new InputException($"{Label(path)}: not C# source, but a binary file or text that is not UTF-8");
        }
    }
}

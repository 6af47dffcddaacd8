using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace Awaitcheck.Generator;

/// <summary>
/// Compiles the generated code: optimized for struct state machines, and not for class ones. Each
/// subject has its own files, so that those which the compiler rejects can be left out.
/// </summary>
internal static class Assemblies
{
    // A copy in the source wins over however many the references have.
    private const string BuilderAttribute = """
        namespace System.Runtime.CompilerServices
        {
            internal sealed class AsyncMethodBuilderAttribute(Type builderType) : Attribute;
        }
        """;

    public static void Emit(World world, List<Plan> plans)
    {
        List<Plan> driven = plans.FindAll(plan => plan.Units.Count > 0);
        if (driven.Count == 0)
        {
            return;
        }
        List<Part> MethodParts(Form form) =>
            [.. driven.Where(plan => plan.HasBuilder).Select(plan => new Part(MethodCode.For(plan, form), error => plan.MethodsRejected(form, error)))];

        List<Part> structParts =
        [
            .. MethodParts(Form.Struct),
            .. driven.Select(plan => new Part(HandleCode.For(plan), error => plan.CannotDrive($"code that uses its tasks does not compile ({error.InWords()})"))),
            .. world.Adapters.Select(adapter => new Part(HandleCode.For(adapter), error => throw new InputException($"{adapter.Image.Path}: {error.InWords()}"))),
        ];
        List<Part> classParts = MethodParts(Form.Class);
        CSharpCompilation shared = world.Opened.AddSyntaxTrees(CSharpSyntaxTree.ParseText(
            AdapterFile.Aliases(world.Adapters) + UserCode.AccessChecksIgnored([.. world.Target.Images, .. world.Adapters.Select(adapter => adapter.Image)]) + BuilderAttribute));

        string output = world.Target.Request.Output;
        Task unoptimized = Task.Run(() => Compile(shared, Form.Class, classParts, output));
        Compile(shared, Form.Struct, structParts, output);
        unoptimized.GetAwaiter().GetResult();
        foreach (Part part in structParts.Concat(classParts).Where(part => part.Error is not null))
        {
            part.Rejected(part.Error!);
        }
    }

    private static void Compile(CSharpCompilation shared, Form form, List<Part> parts, string folder)
    {
        CSharpCompilation empty = shared.WithAssemblyName($"Awaitcheck.{form}")
            .WithOptions(shared.Options.WithOptimizationLevel(form == Form.Struct ? OptimizationLevel.Release : OptimizationLevel.Debug));
        // The compiler stops after the first stage that has errors, so this takes a few rounds at most.
        while (true)
        {
            Dictionary<SyntaxTree, Part> left = parts.Where(part => part.Error is null).ToDictionary(part => part.Tree);
            using var output = new MemoryStream();
            EmitResult result = empty.AddSyntaxTrees(left.Keys).Emit(output);
            if (result.Success)
            {
                File.WriteAllBytes(Path.Join(folder, empty.AssemblyName + ".dll"), output.ToArray());
                return;
            }
            Diagnostic[] errors = [.. result.Diagnostics.Errors().OrderBy(error => error.Location.SourceSpan.Start).ThenBy(error => error.Id, StringComparer.Ordinal)];
            foreach (Diagnostic error in errors)
            {
                if (error.Location.SourceTree is { } tree && left.TryGetValue(tree, out Part? part))
                {
                    part.Error ??= error;
                }
            }
            if (left.Values.All(part => part.Error is null))
            {
                throw new InputException($"no code can be compiled against the target: {errors[0].InWords()}");
            }
        }
    }

    /// <summary>One generated file, and what it means if the compiler rejects it.</summary>
    private sealed class Part(string code, Action<Diagnostic> rejected)
    {
        // The usings are inside the namespace, where they win over the target's global types.
        public SyntaxTree Tree => field ??= CSharpSyntaxTree.ParseText($$"""
            #pragma warning disable
            namespace Awaitcheck.Generated;
            using global::System;
            using global::System.Runtime.CompilerServices;
            using Task = global::System.Threading.Tasks.Task;
            {{code}}
            """);

        public Diagnostic? Error { get; set; }

        public Action<Diagnostic> Rejected => rejected;
    }
}

using System;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

/// <summary>Chooses what crossgen compiles of the rewritten core library: the parts that every worker
/// uses. The whole would take four times as long, and the JIT compiles the rest when it is called.</summary>
internal static class Precompilation
{
    private static readonly string[] NamePrefixes =
    [
        "Internal.Runtime.InteropServices.ComponentActivator", "System.Activator", "System.AppContext",
        "System.Array", "System.Attribute", "System.Buffer", "System.Collections.Concurrent.",
        "System.Collections.Generic.", "System.Collections.HashHelpers", "System.Delegate",
        "System.Diagnostics.Tracing.EventListener", "System.Diagnostics.Tracing.EventSource", "System.Environment",
        "System.Exception", "System.GC", "System.Globalization.CompareInfo", "System.Globalization.Culture",
        "System.Globalization.NumberFormatInfo", "System.Globalization.Ordinal", "System.Guid", "System.IO.Path",
        "System.Marvin", "System.ModuleHandle", "System.MulticastDelegate", "System.Object",
        "System.Reflection.Assembly", "System.Reflection.Cer", "System.Reflection.CustomAttribute",
        "System.Reflection.Field", "System.Reflection.Met", "System.Reflection.NativeAssemblyNameParts",
        "System.Reflection.PseudoCustomAttribute", "System.Reflection.R", "System.Reflection.Type",
        "System.Runtime.CompilerServices.", "System.Runtime.EH", "System.Runtime.ExceptionServices.",
        "System.Runtime.InteropServices.GCHandle", "System.Runtime.Loader.", "System.RuntimeFieldHandle",
        "System.RuntimeMethod", "System.RuntimeType", "System.SpanHelpers", "System.String",
        "System.Text.Ascii", "System.Text.UTF8Encoding", "System.Text.Unicode.", "System.Threading.", "System.Type",
    ];

    public static void LeaveRestToJit(ModuleDefinition core)
    {
        foreach (TypeDefinition type in core.GetTypes())
        {
            string name = type.FullName;
            if (NamePrefixes.Any(prefix => name.StartsWith(prefix, StringComparison.Ordinal)))
                continue;
            // Crossgen skips these, and a worker's JIT optimizes everything anyway.
            foreach (MethodDefinition method in type.Methods.Where(method => method.HasBody))
                method.AggressiveOptimization = true;
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>What only the code of a scenario announces: who calls the framework, and I/O.</summary>
internal sealed class ScenarioCalls(HashSet<string> testClasses)
{
    // awc_call_traits.
    private const int FromTest = 1, Suspends = 2, WrapsTask = 4;

    private static readonly string[] TestFrameworks = ["xunit.", "nunit.", "MSTest.", "Microsoft.VisualStudio.TestPlatform."];

    private static readonly HashSet<string> InputOutputTypes =
    [
        "System.Diagnostics.Process", "System.IO.Compression.ZipFile", "System.IO.Directory", "System.IO.DirectoryInfo",
        "System.IO.File", "System.IO.FileInfo", "System.IO.FileStream", "System.IO.FileSystemWatcher",
        "System.IO.MemoryMappedFiles.MemoryMappedFile", "System.IO.Pipes.AnonymousPipeClientStream",
        "System.IO.Pipes.AnonymousPipeServerStream", "System.IO.Pipes.NamedPipeClientStream",
        "System.IO.Pipes.NamedPipeServerStream", "System.IO.RandomAccess", "System.Net.Dns",
        "System.Net.Http.HttpClientHandler", "System.Net.Http.SocketsHttpHandler", "System.Net.HttpListener",
        "System.Net.Mail.SmtpClient", "System.Net.NetworkInformation.Ping", "System.Net.Quic.QuicConnection",
        "System.Net.Quic.QuicListener", "System.Net.Sockets.Socket", "System.Net.Sockets.TcpClient",
        "System.Net.Sockets.TcpListener", "System.Net.Sockets.UdpClient", "System.Net.WebClient", "System.Net.WebRequest",
        "System.Net.WebSockets.ClientWebSocket",
    ];

    /// <summary>Null unless the generator has listed tests in the folder.</summary>
    public static ScenarioCalls? In(string folder) =>
        Path.Join(folder, "test-classes") is var path && File.Exists(path) ? new([.. File.ReadLines(path)]) : null;

    public void Announce(BodyEditor editor, MethodDefinition caller, Instruction instruction)
    {
        editor.Mark = IsOfTestFramework(caller.Module.Assembly.Name.Name) ? ValueFormat.Assertion
            : IsPlumbing(instruction.Operand as MemberReference) ? ValueFormat.Plumbing : null;
        if (editor.Mark == ValueFormat.Assertion)
            return;
        int traits = IsOfTest(caller.DeclaringType) ? FromTest : 0;
        if (instruction.OpCode == OpCodes.Throw)
        {
            editor.EmitNumber(traits);
            editor.EmitHook("Calls.From", "throws");
        }
        if (instruction.OpCode.FlowControl != FlowControl.Call || instruction.Operand is not MethodReference callee)
            return;
        string action = callee.Name is "SetResult" or "SetException" && IsBuilder(callee) ? "completes its task" : "calls " + SiteTable.NameOf(callee);
        if (DoesInputOrOutput(callee))
        {
            editor.EmitHook("Calls.Native", action + ", which does real I/O");
        }
        else if (callee is { DeclaringType.FullName: "System.GC", Name: "Collect" or "GetTotalMemory" or "GetAllocatedBytesForCurrentThread" or "GetTotalAllocatedBytes" })
        {
            editor.EmitHook("Calls.Native", action + ", but the scheduler allocates and keeps objects alive");
        }
        else if (LeavesOwnCode(Signatures.Outermost(callee.DeclaringType.GetElementType())))
        {
            editor.EmitNumber(callee.Name is "AwaitOnCompleted" or "AwaitUnsafeOnCompleted" ? traits | Suspends : traits);
            editor.EmitHook("Calls.From", action);
        }
        else if (traits == FromTest && TakesTask(callee))
        {
            editor.EmitNumber(traits | WrapsTask);
            editor.EmitHook("Calls.From", action);
        }
    }

    // The fields of a state machine, and its calls that cannot decide a race.
    private static bool IsPlumbing(MemberReference? member) => member switch
    {
        FieldReference { DeclaringType.Name: ['<', ..] type } => !type.StartsWith("<>c", StringComparison.Ordinal),
        MethodReference method => IsBuilder(method) && method.Name is not ("SetResult" or "SetException"),
        _ => false,
    };

    private static bool TakesTask(MethodReference method) => method is { HasThis: false, Parameters: [var first, ..] }
        && first.ParameterType.FullName.Contains("System.Threading.Tasks.", StringComparison.Ordinal);

    private static bool IsBuilder(MethodReference method) =>
        method.DeclaringType.Namespace == "System.Runtime.CompilerServices" && method.DeclaringType.Name.Contains("MethodBuilder", StringComparison.Ordinal);

    private static bool IsOfTestFramework(string assembly) =>
        TestFrameworks.Any(prefix => assembly.StartsWith(prefix, StringComparison.OrdinalIgnoreCase));

    private static bool LeavesOwnCode(TypeReference type) =>
        Framework.IsRewritten(type.Namespace, type.Name) || IsOfTestFramework(type.Scope?.Name ?? "")
        || type.FullName is "System.TimeProvider" or "System.IAsyncDisposable" or "System.IDisposable"
        || (type.Namespace == "System.Threading" && type.Name is not ("Interlocked" or "Volatile"));

    private static bool DoesInputOrOutput(MethodReference callee) => (callee.DeclaringType.FullName, callee.Name) switch
    {
        ("System.IO.StreamReader" or "System.IO.StreamWriter", ".ctor") => callee.Parameters[0].ParameterType.MetadataType == MetadataType.String,
        ("System.Net.Http.HttpClient", ".ctor") => !callee.HasParameters, // otherwise its handler tells
        ("System.Console", "Read" or "ReadKey" or "ReadLine") or ("System.IO.Path", "GetTempFileName") => true,
        ("System.Diagnostics.Process", var name) => name == "Start",
        var (type, _) => InputOutputTypes.Contains(type),
    };

    // A closure or a state machine is part of the class that it was written in.
    private bool IsOfTest(TypeDefinition type) =>
        type is { IsNested: true, Name: ['<', ..] } ? IsOfTest(type.DeclaringType) : testClasses.Contains(type.FullName.Replace('/', '+'));
}

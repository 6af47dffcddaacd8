using System;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Brackets a subject's calls of the framework that may wait, so that a deadlock in one has the caller's line.</summary>
internal static class WaitingCalls
{
    public static void Announce(BodyEditor editor, Instruction instruction)
    {
        if (instruction is not { OpCode.Code: Code.Call or Code.Callvirt, Operand: MethodReference callee, Previous: null or { OpCode.Code: not Code.Tail } }
            || !MayWait(callee))
            return;
        editor.EmitNumber(0);
        editor.EmitHook("Calls.From", "calls " + SiteTable.NameOf(callee));
        editor.EmitCallAfter("Calls.Returned");
    }

    private static bool MayWait(MethodReference callee) =>
        Signatures.Outermost(callee.DeclaringType.GetElementType()).Namespace.StartsWith("System", StringComparison.Ordinal)
        && (callee.Name is "Dispose" or "GetResult" or "get_Result" or "Join" or "SignalAndWait" or "SpinUntil" or "Take"
            || callee.Name.StartsWith("Wait", StringComparison.Ordinal) || callee.Name.StartsWith("Enter", StringComparison.Ordinal));
}

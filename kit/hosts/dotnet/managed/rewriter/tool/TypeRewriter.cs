using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Puts the hooks into the types of one module.</summary>
internal sealed class TypeRewriter(AssemblySet assemblies, HookLibrary hooks, SiteTable sites, bool isFramework,
    ScenarioCalls? scenario = null)
{
    private readonly Callees callees = new(assemblies, isFramework);

    public void Rewrite(TypeDefinition type)
    {
        foreach (MethodDefinition method in type.Methods.Where(method => method.HasBody))
            Rewrite(method);
        StaticsRewriter.Rewrite(type, hooks);
    }

    private bool HashesKey(MethodDefinition caller, MethodReference callee) =>
        isFramework && callee.Name == nameof(GetHashCode) && callee.DeclaringType.Namespace != "System.Collections.Concurrent" &&
        Signatures.Outermost(caller.DeclaringType).Name == "ConcurrentDictionary`2";

    private void Rewrite(MethodDefinition method)
    {
        var editor = new BodyEditor(method, hooks, sites);
        var accesses = new AccessRewriter(editor, assemblies, isFramework);
        var calls = new CallRewriter(editor, accesses, hooks, callees);

        if (SiteTable.IsGeneratedByKit(method))
            editor.EmitCall("Accesses.EnterCaller");
        editor.Edit(instruction =>
        {
            if (scenario is not null)
                scenario.Announce(editor, method, instruction);
            else if (!isFramework && !SiteTable.IsGeneratedByKit(method))
                WaitingCalls.Announce(editor, instruction);
            switch (instruction.OpCode.Code)
            {
                case Code.Call or Code.Callvirt when HashesKey(method, (MethodReference)instruction.Operand):
                    editor.EmitCall("HashCodes.Begin");
                    editor.EmitCallAfter("HashCodes.End");
                    break;
                case Code.Call or Code.Callvirt or Code.Newobj:
                    calls.Rewrite(instruction);
                    break;
                case Code.Calli or Code.Cpblk or Code.Cpobj or Code.Initblk when !isFramework:
                    calls.RewriteOpaque(instruction);
                    break;
                default:
                    accesses.Rewrite(instruction);
                    break;
            }
        });
        if (method.IsSynchronized)
            SynchronizedMethods.TakeLockInBody(method, hooks, sites);
    }
}

using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Puts the hooks into the methods of one module.</summary>
internal sealed class MethodRewriter(AssemblySet assemblies, HookLibrary hooks, SiteTable sites,
                                     FrameworkCalls framework, StaticsRewriter statics)
{
    public void Rewrite(MethodDefinition method)
    {
        var editor = new BodyEditor(method, hooks, sites);
        var accesses = new AccessRewriter(editor, assemblies);
        var calls = new CallRewriter(editor, accesses, hooks, framework);

        editor.Edit(instruction =>
        {
            switch (instruction.OpCode.Code)
            {
                case Code.Call or Code.Callvirt or Code.Newobj:
                    return calls.Rewrite(instruction);
                case Code.Ldsfld or Code.Ldsflda or Code.Stsfld:
                    statics.RenewBeforeUse((FieldReference)instruction.Operand, editor);
                    break;
            }
            accesses.Rewrite(instruction);
            return null;
        });
    }
}

using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;

namespace Awaitcheck.Rewriter;

/// <summary>The JIT would take a real lock around a method marked Synchronized.</summary>
internal static class SynchronizedMethods
{
    // Enter(target); try { result = body } finally { Exit(target); } return result;
    public static void TakeLockInBody(MethodDefinition method, HookLibrary hooks, SiteTable sites)
    {
        MethodBody body = method.Body;
        BodyEditor.DropDebugInformation(method);
        body.SimplifyMacros();
        ILProcessor code = body.GetILProcessor();
        Instruction[] Call(string verb) =>
        [
            method.IsStatic ? Instruction.Create(OpCodes.Ldtoken, Signatures.Self(method.DeclaringType))
                            : Instruction.Create(OpCodes.Ldarg_0),
            Instruction.Create(OpCodes.Ldc_I4, sites.Add(ValueFormat.None, verb.ToLowerInvariant() + "s its lock", SiteTable.RoleOf(method), null)),
            Instruction.Create(OpCodes.Call, hooks[$"Monitors.{verb}{(method.IsStatic ? "Type" : "Object")}"]),
        ];

        bool returns = Signatures.WithoutModifiers(method.ReturnType).MetadataType != MetadataType.Void;
        var result = new VariableDefinition(returns ? method.ReturnType : method.Module.TypeSystem.Int32);
        body.Variables.Add(result);
        Instruction first = body.Instructions[0];
        Instruction[] exit = Call("Exit");
        Instruction end = returns ? Instruction.Create(OpCodes.Ldloc, result) : Instruction.Create(OpCodes.Nop);
        foreach (Instruction instruction in body.Instructions.Where(each => each.OpCode == OpCodes.Ret).ToList())
        {
            (instruction.OpCode, instruction.Operand) = returns ? (OpCodes.Stloc, result) : (OpCodes.Nop, null);
            code.InsertAfter(instruction, Instruction.Create(OpCodes.Leave, end));
        }
        foreach (ExceptionHandler handler in body.ExceptionHandlers)
            handler.HandlerEnd ??= exit[0];

        foreach (Instruction instruction in Call("Enter"))
            code.InsertBefore(first, instruction);
        foreach (Instruction instruction in (Instruction[])[.. exit, Instruction.Create(OpCodes.Endfinally), end])
            code.Append(instruction);
        code.Emit(OpCodes.Ret);
        body.ExceptionHandlers.Add(new ExceptionHandler(ExceptionHandlerType.Finally)
        {
            TryStart = first,
            TryEnd = exit[0],
            HandlerStart = exit[0],
            HandlerEnd = end,
        });
        method.IsSynchronized = false;
    }
}

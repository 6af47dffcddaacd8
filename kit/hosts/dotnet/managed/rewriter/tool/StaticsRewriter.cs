using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;

namespace Awaitcheck.Rewriter;

/// <summary>Has each static constructor say when it begins and ends, so that the hooks can remember
/// the state that it leaves. A type with statics and no constructor is given an empty one.</summary>
internal static class StaticsRewriter
{
    public static bool IsThreadStatic(FieldDefinition field) => field.CustomAttributes.Any(
        mark => mark.AttributeType.FullName == "System.ThreadStaticAttribute");

    // A C# `file` type also has a name that starts with an angle bracket.
    public static bool IsGenerated(TypeDefinition type) =>
        type.Name is "<Module>" or "<PrivateImplementationDetails>" ||
        type.Name.StartsWith("<>", StringComparison.Ordinal);

    public static void Rewrite(TypeDefinition type, HookLibrary hooks)
    {
        MethodDefinition? constructor = type.GetStaticConstructor();
        bool isModule = type.Name == "<Module>";
        if (IsGenerated(type) && !(isModule && constructor != null))
            return;
        if (constructor == null && type.Fields.Any(field => field.IsStatic && !field.IsLiteral))
            constructor = AddConstructor(type);
        // Reflection does not admit to <Module>, so its constructor goes by a type with no statics.
        if (constructor is { HasBody: true })
            Bracket(constructor.Body, isModule ? type.Module.TypeSystem.Object : Signatures.Self(type), hooks);
    }

    private static MethodDefinition AddConstructor(TypeDefinition type)
    {
        var constructor = new MethodDefinition(".cctor",
            MethodAttributes.Private | MethodAttributes.Static | MethodAttributes.HideBySig |
            MethodAttributes.SpecialName | MethodAttributes.RTSpecialName, type.Module.TypeSystem.Void);
        constructor.Body.GetILProcessor().Emit(OpCodes.Ret);
        type.Methods.Add(constructor);
        type.IsBeforeFieldInit = true;
        return constructor;
    }

    // Begin(type); try { body } fault { Fail(); } End(type);
    private static void Bracket(MethodBody body, TypeReference type, HookLibrary hooks)
    {
        BodyEditor.DropDebugInformation(body.Method);
        body.SimplifyMacros();
        ILProcessor code = body.GetILProcessor();
        Instruction first = body.Instructions[0];
        Instruction fault = Instruction.Create(OpCodes.Call, hooks["Statics.Fail"]);
        Instruction end = Instruction.Create(OpCodes.Ldtoken, type);
        foreach (Instruction exit in body.Instructions.Where(each => each.OpCode == OpCodes.Ret))
            (exit.OpCode, exit.Operand) = (OpCodes.Leave, end);
        foreach (ExceptionHandler handler in body.ExceptionHandlers)
            handler.HandlerEnd ??= fault;

        code.InsertBefore(first, Instruction.Create(OpCodes.Ldtoken, type));
        code.InsertBefore(first, Instruction.Create(OpCodes.Call, hooks["Statics.Begin"]));
        code.Append(fault);
        code.Emit(OpCodes.Endfinally);
        code.Append(end);
        code.Emit(OpCodes.Call, hooks["Statics.End"]);
        code.Emit(OpCodes.Ret);
        body.ExceptionHandlers.Add(new ExceptionHandler(ExceptionHandlerType.Fault)
        {
            TryStart = first,
            TryEnd = fault,
            HandlerStart = fault,
            HandlerEnd = end,
        });
    }
}

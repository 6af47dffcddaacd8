using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;

namespace Awaitcheck.Rewriter;

/// <summary>Walks a method's instructions, and inserts code before the current one.</summary>
internal sealed class BodyEditor(MethodDefinition method, HookLibrary hooks, SiteTable sites)
{
    private readonly List<Instruction> output = [];
    private readonly List<Instruction> prefixes = [];
    private readonly Dictionary<Instruction, Instruction> newStarts = [];
    private readonly Dictionary<(string Type, int Position), VariableDefinition> temporaries = [];
    private readonly string name = SiteTable.RoleOf(method);
    private SequencePoint? source;
    private string? hookAfter;
    private (OpCode Code, object Operand)? replacement;

    public TypeSystem Types => method.Module.TypeSystem;

    public OperandStack Stack { get; } = new(method.Body);

    /// <summary>The type that the current instruction's `constrained.` prefix names.</summary>
    public TypeReference? Constraint =>
        prefixes.Find(prefix => prefix.OpCode.Code == Code.Constrained)?.Operand as TypeReference;

    /// <summary>What the sites of the current instruction have in place of a value's format.</summary>
    public ValueFormat? Mark { get; set; }

    public bool IsVolatile => prefixes.Exists(prefix => prefix.OpCode.Code == Code.Volatile);

    /// <summary>The copy gets no PDB, and Cecil would keep this up to date at great cost.</summary>
    public static void DropDebugInformation(MethodDefinition method)
    {
        method.DebugInformation.SequencePoints.Clear();
        method.DebugInformation.Scope = null;
        method.CustomDebugInformations.Clear();
    }

    /// <summary>Calls `visit` for each instruction.</summary>
    public void Edit(Action<Instruction> visit)
    {
        MethodBody body = method.Body;
        var lines = new Queue<SequencePoint>(
            method.DebugInformation.SequencePoints.Where(point => !point.IsHidden));
        body.SimplifyMacros();

        foreach (Instruction instruction in body.Instructions)
        {
            while (lines.Count > 0 && lines.Peek().Offset <= instruction.Offset)
                source = lines.Dequeue();
            Stack.Reach(instruction);
            if (instruction.OpCode.OpCodeType == OpCodeType.Prefix)
            {
                prefixes.Add(instruction);
                continue;
            }

            int start = output.Count;
            visit(instruction);
            Stack.Execute(instruction);
            if (replacement is var (code, operand))
                (instruction.OpCode, instruction.Operand) = (code, operand);
            if (output.Count > start)
                newStarts[prefixes.Count > 0 ? prefixes[0] : instruction] = output[start];
            output.AddRange(prefixes);
            output.Add(instruction);
            prefixes.Clear();
            if (hookAfter != null)
                EmitCall(hookAfter);
            (hookAfter, replacement) = (null, null);
        }
        if (output.Count > body.Instructions.Count)
            Commit(body);
        else
            method.Body = null; // Cecil then copies the original, and a large library takes less memory
    }

    public void Emit(Instruction instruction) => output.Add(instruction);

    /// <summary>Puts another instruction in place of the current one.</summary>
    public void Replace(OpCode code, object operand) => replacement = (code, operand);

    public void EmitNumber(int number) => Emit(Instruction.Create(OpCodes.Ldc_I4, number));

    public void EmitCall(string hook) => Emit(Instruction.Create(OpCodes.Call, hooks[hook]));

    public void EmitCall(string hook, TypeReference typeArgument) =>
        Emit(Instruction.Create(OpCodes.Call, new GenericInstanceMethod(hooks[hook]) { GenericArguments = { typeArgument } }));

    public void EmitCallAfter(string hook) => hookAfter = hook;

    public void EmitSite(string action, ValueFormat format = ValueFormat.None) =>
        EmitNumber(sites.Add(Mark ?? format, action, name, source));

    /// <summary>Calls a hook whose last parameter is the site.</summary>
    public void EmitHook(string hook, string action, ValueFormat format = ValueFormat.None)
    {
        EmitSite(action, format);
        EmitCall(hook);
    }

    /// <summary>Sets the top operands aside, lets `consume` use a copy of the one below them, and
    /// puts them back.</summary>
    public void WithOperandBelow(TypeReference[] above, Action<VariableDefinition[]> consume)
    {
        VariableDefinition[] saved = [.. above.Select(Temporary)];
        for (int i = saved.Length - 1; i >= 0; i--)
            Emit(Instruction.Create(OpCodes.Stloc, saved[i]));
        Emit(Instruction.Create(OpCodes.Dup));
        consume(saved);
        foreach (VariableDefinition variable in saved)
            Emit(Instruction.Create(OpCodes.Ldloc, variable));
    }

    private VariableDefinition Temporary(TypeReference type, int position)
    {
        // Two type parameters can share a name, so only closed types are reused.
        var key = (type.FullName, position);
        if (type.ContainsGenericParameter || !temporaries.TryGetValue(key, out var variable))
        {
            temporaries[key] = variable = new VariableDefinition(type);
            method.Body.Variables.Add(variable);
        }
        return variable;
    }

    // A jump to an instruction has to run what was inserted before it.
    private void Commit(MethodBody body)
    {
        Instruction? Start(Instruction? old) =>
            old == null ? null : newStarts.GetValueOrDefault(old, old);

        DropDebugInformation(method);
        body.Instructions.Clear();
        body.Instructions.Capacity = output.Count;
        foreach (Instruction instruction in output)
        {
            if (instruction.Operand is Instruction target)
                instruction.Operand = Start(target);
            else if (instruction.Operand is Instruction[] targets)
                instruction.Operand = Array.ConvertAll(targets, Start);
            body.Instructions.Add(instruction);
        }
        foreach (ExceptionHandler handler in body.ExceptionHandlers)
        {
            handler.TryStart = Start(handler.TryStart);
            handler.TryEnd = Start(handler.TryEnd);
            handler.FilterStart = Start(handler.FilterStart);
            handler.HandlerStart = Start(handler.HandlerStart);
            handler.HandlerEnd = Start(handler.HandlerEnd);
        }
    }
}

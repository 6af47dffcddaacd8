using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

internal enum Shape
{
    Value,
    LocalAddress, // of a local or an argument, which no other thread sees
    Address,
}

/// <summary>An operand, and the field or the property that it is the address of, if that is known.</summary>
internal readonly record struct Operand(Shape Shape, MemberReference? Variable = null, bool IsThis = false);

/// <summary>Follows the evaluation stack through a body whose macros are simplified. One forward
/// pass is enough (ECMA-335, III.1.7.5).</summary>
internal sealed class OperandStack
{
    private readonly List<Operand> stack = [];
    private readonly Dictionary<Instruction, Operand[]> atTargets = [];
    private bool fallsThrough = true;
    private bool isThisPrivate;

    public OperandStack(MethodBody body)
    {
        // In a loop, a later instruction could publish the object before an earlier one runs.
        isThisPrivate = body.Method is { IsConstructor: true, IsStatic: false, DeclaringType.IsValueType: false } &&
                        !body.Instructions.Any(each => each.Operand is Instruction target && target.Offset <= each.Offset);
        foreach (ExceptionHandler handler in body.ExceptionHandlers)
        {
            if (handler.HandlerType is ExceptionHandlerType.Catch or ExceptionHandlerType.Filter)
                atTargets[handler.HandlerStart] = [default];
            if (handler.FilterStart != null)
                atTargets[handler.FilterStart] = [default];
        }
    }

    /// <summary>The operand with `depth` others above it.</summary>
    public Operand this[int depth] => depth < stack.Count ? stack[^(depth + 1)] : default;

    /// <summary>True for the object under construction, until it may have been given away.</summary>
    public bool IsUnpublished(Operand operand) => operand.IsThis && isThisPrivate;

    public void Reach(Instruction instruction)
    {
        if (atTargets.Remove(instruction, out Operand[]? jumped))
        {
            Operand[] merged = fallsThrough ? Merge(jumped) : jumped;
            stack.Clear();
            stack.AddRange(merged);
        }
        else if (!fallsThrough)
        {
            stack.Clear();
        }
    }

    public void Execute(Instruction instruction)
    {
        Operand result = ResultOf(instruction);
        int popped = System.Math.Min(PopCount(instruction), stack.Count);
        for (int depth = 0; depth < popped; depth++)
            isThisPrivate &= !this[depth].IsThis || KeepsPrivate(instruction, depth);
        stack.RemoveRange(stack.Count - popped, popped);
        for (int pushed = PushCount(instruction); pushed > 0; pushed--)
            stack.Add(result);

        if (instruction.Operand is Instruction only)
            JumpTo(only);
        foreach (Instruction target in instruction.Operand as Instruction[] ?? [])
            JumpTo(target);
        fallsThrough = instruction.OpCode.FlowControl
            is not (FlowControl.Branch or FlowControl.Return or FlowControl.Throw);
    }

    private static bool KeepsPrivate(Instruction instruction, int depth) => instruction.OpCode.Code switch
    {
        Code.Ldfld => true,
        Code.Stfld => depth == 1,
        _ => instruction.Operand is MethodReference { Name: ".ctor", DeclaringType.FullName: "System.Object" },
    };

    private void JumpTo(Instruction target) =>
        atTargets[target] =
            atTargets.TryGetValue(target, out Operand[]? earlier) ? Merge(earlier) : [.. stack];

    private Operand[] Merge(Operand[] other)
    {
        for (int i = 0; i < other.Length && i < stack.Count; i++)
        {
            if (other[i] == stack[i])
                continue;
            isThisPrivate &= !other[i].IsThis && !stack[i].IsThis;
            other[i] = new(other[i].Shape > stack[i].Shape ? other[i].Shape : stack[i].Shape);
        }
        return other;
    }

    private Operand ResultOf(Instruction instruction) => instruction.OpCode.Code switch
    {
        Code.Dup => this[0],
        Code.Ldloca or Code.Ldarga => new(Shape.LocalAddress),
        Code.Ldflda when this[0].Shape == Shape.LocalAddress => this[0],
        Code.Ldflda or Code.Ldsflda => new(Shape.Address, (FieldReference)instruction.Operand),
        Code.Ldelema or Code.Unbox or Code.Refanyval or Code.Conv_I or Code.Conv_U or Code.Add or
            Code.Sub or Code.Ldind_I => new(Shape.Address),
        Code.Ldarg when instruction.Operand is ParameterReference parameter =>
            OfType(parameter.ParameterType) with { IsThis = parameter.Index < 0 },
        Code.Ldloc => OfType(((VariableReference)instruction.Operand).VariableType),
        Code.Ldfld or Code.Ldsfld => OfType(((FieldReference)instruction.Operand).FieldType),
        Code.Call or Code.Callvirt or Code.Calli => OfType(((IMethodSignature)instruction.Operand).ReturnType) with
        {
            Variable = instruction.Operand is MethodReference { HasParameters: false } getter ? getter : null,
        },
        _ => default,
    };

    private static Operand OfType(TypeReference type) =>
        Signatures.WithoutModifiers(type) is ByReferenceType or PointerType
            ? new(Shape.Address)
            : default;

    private static int PushCount(Instruction instruction) =>
        instruction.OpCode.StackBehaviourPush switch
        {
            StackBehaviour.Push0 => 0,
            StackBehaviour.Push1_push1 => 2,
            StackBehaviour.Varpush =>
                Signatures.WithoutModifiers(((IMethodSignature)instruction.Operand).ReturnType)
                    .MetadataType == MetadataType.Void ? 0 : 1,
            _ => 1,
        };

    private static int PopCount(Instruction instruction) =>
        instruction.OpCode.StackBehaviourPop switch
        {
            StackBehaviour.Pop0 => 0,
            StackBehaviour.Pop1 or StackBehaviour.Popi or StackBehaviour.Popref => 1,
            StackBehaviour.Popi_popi_popi or StackBehaviour.Popref_popi_popi or
                StackBehaviour.Popref_popi_popi8 or StackBehaviour.Popref_popi_popr4 or
                StackBehaviour.Popref_popi_popr8 or StackBehaviour.Popref_popi_popref => 3,
            StackBehaviour.Varpop when instruction.Operand is IMethodSignature callee =>
                callee.Parameters.Count +
                (callee.HasThis && !callee.ExplicitThis && instruction.OpCode.Code != Code.Newobj
                     ? 1 : 0) +
                (instruction.OpCode.Code == Code.Calli ? 1 : 0),
            StackBehaviour.Varpop or StackBehaviour.PopAll => int.MaxValue,
            _ => 2,
        };
}

using System;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Announces each call that leaves the rewritten code.</summary>
internal sealed class CallRewriter(BodyEditor editor, AccessRewriter accesses, HookLibrary hooks, Callees callees)
{
    // C's memory_order.
    private const int Acquire = 2, Release = 3, FullFence = 5;

    public void Rewrite(Instruction instruction)
    {
        var callee = (MethodReference)instruction.Operand;
        bool isOfFramework = !callees.IsSubjects(callee);
        if (isOfFramework && hooks.StandInFor(callee) is { } standIn)
        {
            editor.EmitSite(ActionOf(callee));
            editor.Replace(OpCodes.Call, standIn);
            return;
        }

        // The real lock is not held, so what else a later .NET does with it would fail.
        if (isOfFramework && callee.DeclaringType.FullName is "System.Threading.Lock" or "System.Threading.Monitor"
            && callee.Name is not (".ctor" or "get_LockContentionCount"))
            throw new NotSupportedException($"it calls {SiteTable.NameOf(callee)}, which the scheduler does not know");

        // With a class for T, `machine.MoveNext()` loads the field that `machine` refers to.
        if (callee.HasThis && editor.Constraint is { } receiver)
            accesses.Lend(writes: false, "reads {0}", receiver, Signatures.ParameterTypes(callee));
        switch (callees.KindOf(callee))
        {
            case CallKind.SelfContained:
                Addresses(callee, hasReceiver: instruction.OpCode != OpCodes.Newobj);
                break;
            case CallKind.Atomic:
                Atomic(callee);
                break;
            case CallKind.Fence:
                Fence(callee);
                break;
            case CallKind.CollectionRead:
                WithReceiver("Calls.ReadCollection", callee);
                Addresses(callee, hasReceiver: true);
                break;
            case CallKind.CollectionChange:
                WithReceiver("Calls.ChangeCollection", callee);
                Addresses(callee, hasReceiver: true);
                break;
            case CallKind.Arrays:
                Arrays(callee);
                break;
            case CallKind.Dispatched:
                Dispatched(callee);
                break;
            case CallKind.Unseen:
                editor.EmitHook(callee.Name.StartsWith("get_", StringComparison.Ordinal) ? "Calls.UnseenRead" : "Calls.Unseen",
                                ActionOf(callee));
                break;
            case CallKind.Native:
                editor.EmitHook("Calls.Native", ActionOf(callee));
                break;
        }
    }

    /// <summary>A call through a pointer, or a copy of a block.</summary>
    public void RewriteOpaque(Instruction instruction)
    {
        if (instruction.Operand is not CallSite pointer)
            editor.EmitHook("Calls.Unseen", "writes a block of memory");
        else if (pointer.CallingConvention == MethodCallingConvention.Default)
            editor.EmitHook("Calls.Unseen", "calls a function pointer");
        else
            editor.EmitHook("Calls.Native", "calls an unmanaged function pointer");
    }

    private static string ActionOf(MethodReference callee) => "calls " + SiteTable.NameOf(callee);

    // The callee has no hooks for the memory that it is given: a struct such as a Nullable, or a
    // `ref` argument.
    private void Addresses(MethodReference callee, bool hasReceiver)
    {
        TypeReference[] parameters = Signatures.ParameterTypes(callee);
        if (hasReceiver && callee.HasThis && callee.DeclaringType.IsValueType)
            accesses.Lend(writes: callee.Name == ".ctor", "uses {0}", callee.DeclaringType, parameters);
        for (int i = 0; i < parameters.Length; i++)
        {
            if (parameters[i] is ByReferenceType reference)
                accesses.Lend(writes: true, "passes {0}", reference.ElementType, parameters[(i + 1)..]);
        }
    }

    // The last is written, and any before it is read.
    private void Arrays(MethodReference callee)
    {
        TypeReference[] parameters = Signatures.ParameterTypes(callee);
        int written = Array.FindLastIndex(parameters, type => type.FullName == "System.Array");
        if (written > 0)
            editor.WithOperandBelow(parameters[1..], _ => editor.EmitHook("Accesses.ReadArray", ActionOf(callee)));
        editor.WithOperandBelow(parameters[(Math.Max(written, 0) + 1)..],
                                _ => editor.EmitHook("Accesses.WriteArray", ActionOf(callee)));
    }

    private void Atomic(MethodReference callee)
    {
        TypeReference[] parameters = Signatures.ParameterTypes(callee);
        TypeReference type = ((ByReferenceType)parameters[0]).ElementType;
        string action = SiteTable.NameOf(callee) + "({0})";
        if (callee.DeclaringType.Name != "Interlocked")
        {
            if (parameters.Length == 1)
                accesses.Load(action, type, Traits.Volatile);
            else
                accesses.Store("Write", action, type, Traits.Volatile, parameters[1..]);
        }
        else if (editor.Stack[parameters.Length - 1].Shape == Shape.LocalAddress)
        {
            Fence(callee);
        }
        else
        {
            accesses.Store("Update", action, type, Traits.Volatile, parameters[1..]);
        }
    }

    private void Fence(MethodReference callee)
    {
        editor.EmitNumber(callee.Name switch { "ReadBarrier" => Acquire, "WriteBarrier" => Release, _ => FullFence });
        editor.EmitHook("Accesses.Fence", ActionOf(callee));
    }

    private void Dispatched(MethodReference callee)
    {
        if (editor.Constraint is not { } receiver)
        {
            WithReceiver("Calls.Dispatch", callee);
            return;
        }
        editor.WithOperandBelow(Signatures.ParameterTypes(callee), _ =>
        {
            editor.Emit(Instruction.Create(OpCodes.Ldtoken, receiver));
            editor.EmitHook("Calls.DispatchConstrained", ActionOf(callee));
        });
    }

    private void WithReceiver(string hook, MethodReference callee) =>
        editor.WithOperandBelow(Signatures.ParameterTypes(callee), _ => editor.EmitHook(hook, ActionOf(callee)));
}

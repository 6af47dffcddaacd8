using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Announces each call that leaves the rewritten code.</summary>
internal sealed class CallRewriter(BodyEditor editor, AccessRewriter accesses, HookLibrary hooks,
                                   FrameworkCalls framework)
{
    /// <summary>Returns the method to call instead, or null.</summary>
    public MethodReference? Rewrite(Instruction instruction)
    {
        var callee = (MethodReference)instruction.Operand;
        if (hooks.StandInFor(callee) is { } standIn)
        {
            editor.EmitSite(ActionOf(callee));
            return standIn;
        }

        CallKind kind = framework.KindOf(callee);
        // With a class for T, `machine.MoveNext()` loads the field that `machine` refers to.
        if (callee.HasThis && editor.Constraint is { } receiver)
            accesses.Indirect("Read", "reads {0}", receiver, Signatures.ParameterTypes(callee));
        if (kind is CallKind.Private or CallKind.Opaque && instruction.OpCode != OpCodes.Newobj)
            Addresses(callee, kind);

        switch (kind)
        {
            case CallKind.Atomic:
                Atomic(callee);
                break;
            case CallKind.Modelled:
                Modelled(callee);
                break;
            case CallKind.Mutation:
                WithReceiver("Calls.Mutate", callee);
                break;
            case CallKind.Dispatched:
                Dispatched(callee);
                break;
            case CallKind.Opaque:
                Opaque(callee);
                break;
            case CallKind.Clock:
                editor.EmitHook("Calls.ReadClock", ActionOf(callee));
                break;
            case CallKind.Timer:
                editor.EmitCall("Calls.StartTimer");
                break;
            case CallKind.Uncontrolled:
                editor.EmitHook("Calls.Uncontrolled", ActionOf(callee));
                break;
        }
        return null;
    }

    private static string ActionOf(MethodReference callee) => "calls " + SiteTable.NameOf(callee);

    // The framework has no hooks for the memory that it is given: a struct such as a Nullable,
    // or a `ref` argument.
    private void Addresses(MethodReference callee, CallKind kind)
    {
        TypeReference[] parameters = Signatures.ParameterTypes(callee);
        if (callee.HasThis && callee.DeclaringType.IsValueType)
        {
            bool writes = kind == CallKind.Opaque ? !FrameworkCalls.OnlyReads(callee) : callee.Name == ".ctor";
            accesses.Indirect(writes ? "Write" : "Read", "uses {0}", callee.DeclaringType, parameters);
        }
        for (int i = 0; i < parameters.Length && kind == CallKind.Opaque; i++)
        {
            if (parameters[i] is ByReferenceType reference)
                accesses.Indirect("Write", "passes {0}", reference.ElementType, parameters[(i + 1)..]);
        }
    }

    private void Atomic(MethodReference callee)
    {
        TypeReference[] parameters = Signatures.ParameterTypes(callee);
        string hook = callee.Name.EndsWith("Read", StringComparison.Ordinal) ? "Read"
            : callee.Name.EndsWith("Write", StringComparison.Ordinal) ? "Write"
            : "Update";
        accesses.Indirect(hook, SiteTable.NameOf(callee) + "({0})",
                          ((ByReferenceType)parameters[0]).ElementType, parameters[1..]);
        if (hook == "Update")
            editor.EmitCallAfter("Accesses.Updated");
    }

    private void Modelled(MethodReference callee)
    {
        string model = FrameworkCalls.ModelOf(callee);
        bool canWait = hooks[model].Parameters.Count == 3;
        TypeReference[] above = [.. Signatures.ParameterTypes(callee).Skip(callee.HasThis ? 0 : 1)];
        editor.WithOperandBelow(above, saved =>
        {
            if (canWait)
                EmitTimeout(callee, saved);
            editor.EmitHook(model, ActionOf(callee));
        });
    }

    private void EmitTimeout(MethodReference callee, VariableDefinition[] arguments)
    {
        VariableDefinition? timeout = Array.Find(
            arguments, argument => argument.VariableType.Name is "Int32" or "TimeSpan");
        if (timeout == null)
        {
            // A wait that can be cancelled can end with no signal, as a timed one can.
            bool cancellable = arguments.Any(each => each.VariableType.Name == nameof(CancellationToken));
            editor.EmitNumber(callee.Name == "TryEnter" ? 0 : cancellable ? int.MaxValue : Timeout.Infinite);
            return;
        }
        editor.Emit(Instruction.Create(OpCodes.Ldloc, timeout));
        if (timeout.VariableType.Name == "TimeSpan")
            editor.EmitCall("Waits.Milliseconds");
    }

    private void Opaque(MethodReference callee)
    {
        bool reads = FrameworkCalls.OnlyReads(callee);
        int options = callee.Parameters.Select(parameter => parameter.ParameterType.Name).ToList()
            .IndexOf(nameof(TaskCreationOptions));
        if (callee.Name != nameof(TaskFactory.StartNew) || options < 0)
        {
            editor.EmitHook(reads ? "Calls.FrameworkRead" : "Calls.Framework", ActionOf(callee));
            return;
        }
        editor.WithOperandBelow(Signatures.ParameterTypes(callee), saved =>
        {
            editor.Emit(Instruction.Create(OpCodes.Ldloc, saved[options]));
            editor.EmitHook("Calls.StartTask", ActionOf(callee));
        });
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
        editor.WithOperandBelow(Signatures.ParameterTypes(callee),
                                _ => editor.EmitHook(hook, ActionOf(callee)));
}

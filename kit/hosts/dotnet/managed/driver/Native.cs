using System;
using System.Runtime.InteropServices;

namespace Awaitcheck;

// The structures here mirror those of bridge.h and kit/core, field by field.

/// <summary>awc_locals.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Locals
{
    internal uint Position;
    internal uint Checksum;
}

[Flags]
internal enum OutcomeTraits
{
    None = 0,
    ValueUnknown = 1,
    ValueDamaged = 2,
    KeepsOrigin = 4,
    KeepsToken = 8,
    ValueWrapped = 16,
    IsTimeout = 32,
}

/// <summary>awc_outcome.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Outcome
{
    internal OutcomeKind Kind;
    internal OutcomeTraits Traits;
    internal long Number;
    internal nint Text;

    public static Outcome Valueless => new() { Kind = OutcomeKind.Returned, Traits = OutcomeTraits.ValueUnknown };

    public static Outcome Failure(Exception error) => Errors.Describe(error);

    internal readonly Outcome Wrapped() => this with { Traits = Traits | OutcomeTraits.ValueWrapped };

    internal static Outcome Value(long number, bool intact = true) => new()
    {
        Kind = OutcomeKind.Returned,
        Number = number,
        Traits = intact ? OutcomeTraits.None : OutcomeTraits.ValueDamaged,
    };
}

/// <summary>awc_instruction.</summary>
[StructLayout(LayoutKind.Sequential)]
internal struct Instruction
{
    public Operation Operation;
    public long Number;
    public nint Probe;
    public nint Child;
}

/// <summary>awc_continuation.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Continuation
{
    public delegate* unmanaged<nint, void> Function;
    public nint Argument;

    public readonly void Invoke() => Function(Argument);
}

/// <summary>awc_dotnet_call.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct CallRequest
{
    public nint Call;
    public nint* Handle;
    public int Subject;
    public Form Form;
    public Method Method;
    public int MachineSize;
    public ResultType ResultType;
    public int TracksLifetime;
    public int InLongLoop;
}

/// <summary>awc_dotnet_invocation.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct InvocationRequest
{
    public nint Instance;
    public nint Holder;
    public nint Token;
    public nint* Inputs;
    public nint Context;
    public long Number;
    public int Overload;
    public int InputCount;
    public OutcomeKind Ending;
}

/// <summary>awc_dotnet_callbacks.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Callbacks
{
    public delegate* unmanaged<nint, nint> HandleOf;
    public delegate* unmanaged<nint, Locals*, Instruction*, void> MethodNext;
    public delegate* unmanaged<nint, Outcome*, byte> MethodAwaited;
    public delegate* unmanaged<nint, void> MethodFinally;
    public delegate* unmanaged<nint, void> MethodLocalsDamaged;
    public delegate* unmanaged<nint, void> MethodSetStateMachine;
    public delegate* unmanaged<nint, byte> ProbeIsCompleted;
    public delegate* unmanaged<nint, Subscription, Continuation, long, long> ProbeRegister;
    public delegate* unmanaged<nint, byte, long> ProbeGetResult;
    public delegate* unmanaged<nint, Outcome*, void> CallDeliver;
    public delegate* unmanaged<nint, Continuation, void> SyncPost;
    public delegate* unmanaged<nint, void> SyncOperationStarted;
    public delegate* unmanaged<nint, void> SyncOperationCompleted;
    public delegate* unmanaged<nint, Route, Outcome*, void> StrayError;
    public delegate* unmanaged<nint, nint, void> CannotDrive;
    public delegate* unmanaged<nint, void> SideEffectMissed;
    public delegate* unmanaged<nint, long, void> AddResult;
}

/// <summary>The C side of the worker.</summary>
internal static class Native
{
    public static Callbacks Kit;
}

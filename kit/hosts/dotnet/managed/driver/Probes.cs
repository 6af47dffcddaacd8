using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Awaitcheck;

/// <summary>An awc_probe. Once its call has been forgotten it never completes.</summary>
internal readonly unsafe struct Probe(Call call, nint probe)
{
    public bool IsCompleted => call.IsLive && Native.Kit.ProbeIsCompleted(probe) != 0;

    public void Register(Subscription how, Action action)
    {
        ArgumentNullException.ThrowIfNull(action);
        if (!call.IsLive)
        {
            return;
        }
        Continuation continuation = Continuations.Resuming(action);
        long error = Native.Kit.ProbeRegister(probe, how, continuation, RuntimeHelpers.GetHashCode(action));
        if (error != 0)
        {
            Continuations.Take(continuation.Argument);
            call.Run.Errors.ThrowAtOrigin(error);
        }
    }

    public void GetResult(bool awaiterWasWritten)
    {
        // A builder that loses the machine's fields resumes it with a zeroed probe.
        if (call is null)
        {
            throw new InvalidOperationException("The state machine was resumed without the awaiter that it had stored.");
        }
        long error = call.IsLive ? Native.Kit.ProbeGetResult(probe, awaiterWasWritten ? (byte)1 : (byte)0) : 0;
        if (error != 0)
        {
            call.Run.Errors.ThrowAtOrigin(error);
        }
    }
}

public struct CriticalProbe(in Directive directive) : ICriticalNotifyCompletion
{
    private readonly Probe probe = directive.Probe;
    private bool written;

    public readonly bool IsCompleted => probe.IsCompleted;

    public readonly CriticalProbe GetAwaiter() => this;

    public readonly void GetResult() => probe.GetResult(written);

    public void OnCompleted(Action continuation)
    {
        written = true;
        probe.Register(Subscription.OnCompleted, continuation);
    }

    public void UnsafeOnCompleted(Action continuation)
    {
        written = true;
        probe.Register(Subscription.UnsafeOnCompleted, continuation);
    }
}

public struct PlainProbe(in Directive directive) : INotifyCompletion
{
    private CriticalProbe inner = new(directive);

    public readonly bool IsCompleted => inner.IsCompleted;

    public readonly PlainProbe GetAwaiter() => this;

    public readonly void GetResult() => inner.GetResult();

    public void OnCompleted(Action continuation) => inner.OnCompleted(continuation);
}

public interface IPlainProbe : INotifyCompletion
{
    bool IsCompleted { get; }

    IPlainProbe GetAwaiter();

    void GetResult();
}

/// <summary>A critical awaiter of reference type. As an IPlainProbe, its static type hides that it is critical.</summary>
public sealed class ObjectProbe(CriticalProbe inner) : IPlainProbe, ICriticalNotifyCompletion
{
    public bool IsCompleted => inner.IsCompleted;

    public ObjectProbe GetAwaiter() => this;

    IPlainProbe IPlainProbe.GetAwaiter() => this;

    public void GetResult() => inner.GetResult();

    public void OnCompleted(Action continuation) => inner.OnCompleted(continuation);

    public void UnsafeOnCompleted(Action continuation) => inner.UnsafeOnCompleted(continuation);
}

/// <summary>Awaits a task of another type than the method's own, through its handle.</summary>
public readonly struct HandleProbe(Handle handle) : ICriticalNotifyCompletion
{
    public bool IsCompleted => handle.IsCompleted();

    public HandleProbe GetAwaiter() => this;

    public Outcome GetResult() => handle.Read(rethrows: true);

    public void OnCompleted(Action continuation) => handle.OnCompleted(continuation);

    public void UnsafeOnCompleted(Action continuation) => handle.UnsafeOnCompleted(continuation);
}

/// <summary>Finishes one of the platform's awaitables when a probe fires.</summary>
internal abstract class ProbeFollower(Probe probe)
{
    public void Follow()
    {
        Action opened;
        using (new OwnAllocations())
        {
            opened = Opened;
        }
        if (probe.IsCompleted)
        {
            opened();
        }
        else
        {
            probe.Register(Subscription.UnsafeOnCompleted, opened);
        }
    }

    protected abstract void Finish(Exception? error);

    private void Opened()
    {
        Exception? failure = null;
        try
        {
            probe.GetResult(false);
        }
        catch (Exception error)
        {
            failure = error;
        }
        Finish(failure);
    }
}

internal sealed class TaskFollower(Probe probe) : ProbeFollower(probe)
{
    private readonly TaskCompletionSource source = new();

    public Task Task => source.Task;

    protected override void Finish(Exception? error)
    {
        if (error is null)
        {
            source.SetResult();
        }
        else
        {
            source.SetException(error);
        }
    }
}

internal sealed class ValueTaskFollower(Probe probe) : ProbeFollower(probe), IValueTaskSource
{
    private ManualResetValueTaskSourceCore<bool> core;

    public void GetResult(short token) => core.GetResult(token);

    public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

    public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        core.OnCompleted(continuation, state, token, flags);

    protected override void Finish(Exception? error)
    {
        if (error is null)
        {
            core.SetResult(true);
        }
        else
        {
            core.SetException(error);
        }
    }
}

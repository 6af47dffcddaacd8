using System;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks.Sources;

namespace Sources;

/// <summary>A correct completion source. Each mutant overrides one step.</summary>
public abstract class Source<T> : IValueTaskSource<T>
{
    private ManualResetValueTaskSourceCore<bool> signal;
    private int claimed;

    public short Version => signal.Version;

    protected T? Value { get; set; }

    protected ExceptionDispatchInfo? Failure { get; set; }

    protected bool IsClaimed
    {
        get => Volatile.Read(ref claimed) != 0;
        set => Volatile.Write(ref claimed, value ? 1 : 0);
    }

    public virtual bool TrySetResult(T result) => TryComplete(result, null);

    public virtual bool TrySetException(Exception exception) => TryComplete(default, exception);

    public virtual bool TrySetCanceled(CancellationToken token) => TryComplete(default, new OperationCanceledException(token));

    public virtual void Reset()
    {
        signal.Reset();
        (Value, Failure, IsClaimed) = (default, null, false);
    }

    public virtual T GetResult(short token)
    {
        signal.GetResult(token);
        Failure?.Throw();
        return Value!;
    }

    public ValueTaskSourceStatus GetStatus(short token) => signal.GetStatus(token) == ValueTaskSourceStatus.Pending ? ValueTaskSourceStatus.Pending
        : Failure is null ? ValueTaskSourceStatus.Succeeded
        : Failure.SourceException is OperationCanceledException ? ValueTaskSourceStatus.Canceled
        : ValueTaskSourceStatus.Faulted;

    public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        signal.OnCompleted(continuation, state, token, Honoured(flags));

    protected virtual ValueTaskSourceOnCompletedFlags Honoured(ValueTaskSourceOnCompletedFlags flags) => flags;

    protected virtual bool TryClaim() => Interlocked.Exchange(ref claimed, 1) == 0;

    protected virtual bool TryComplete(T? result, Exception? exception)
    {
        if (!TryClaim())
        {
            return false;
        }
        Store(result, exception);
        Publish();
        return true;
    }

    protected virtual void Store(T? result, Exception? exception) =>
        (Value, Failure) = (result, exception is null ? null : ExceptionDispatchInfo.Capture(exception));

    protected void Publish() => signal.SetResult(true);
}

// A correct task type around one lock. Each symbol adds one defect.
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

[AsyncMethodBuilder(typeof(FutureBuilder<>))]
public sealed class Future<T> : ICriticalNotifyCompletion
{
    private readonly Queue<Action> listeners = new();
    private volatile bool settled;
    private T result;
    private ExceptionDispatchInfo failure;

    public bool IsCompleted => settled;

    internal Action Step { get; set; }

    public Future<T> GetAwaiter() => this;

    public T GetResult()
    {
#if WRAPS_FAULTS
        if (failure?.SourceException is { } inner and not OperationCanceledException)
        {
            throw new AggregateException(inner);
        }
#endif
        failure?.Throw();
#if DROPS_SCALE
        return result is decimal money && money == 0 ? default : result;
#else
        return result;
#endif
    }

    public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);

    public void OnCompleted(Action continuation)
    {
#if CHECKS_OUTSIDE_LOCK
        bool waits = !settled;
#endif
        lock (listeners)
        {
#if !CHECKS_OUTSIDE_LOCK
            bool waits = !settled;
#endif
            if (waits)
            {
                listeners.Enqueue(continuation);
                return;
            }
        }
#if FORGETS_LATE_FAULT
        if (failure is not null)
        {
            return;
        }
#endif
#if !FORGETS_LATE
        continuation();
#endif
    }

    internal void Settle(T value, Exception error)
    {
        Action[] ready;
        Step = null;
        lock (listeners)
        {
#if SETTLES_EARLY
            settled = true;
#endif
            (result, failure) = (value, error is null ? null : ExceptionDispatchInfo.Capture(error));
            settled = true;
            ready = [.. listeners];
        }
        Array.ForEach(ready, listener => listener());
    }
}

public struct FutureBuilder<T>
{
    private Future<T> future;
#if SHARES_A_SPARE
    private static Future<T> spare = new();
#endif

    public Future<T> Task => future ??= new();

#if COPIES_BEFORE_TASK
    public static FutureBuilder<T> Create() => default;
#elif SHARES_A_SPARE
    public static FutureBuilder<T> Create()
    {
        Future<T> taken = spare;
        spare = new();
        return new() { future = taken };
    }
#else
    public static FutureBuilder<T> Create() => new() { future = new() };
#endif

    public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => machine.MoveNext();

    public void SetStateMachine(IAsyncStateMachine machine)
    {
    }

    public void SetResult(T result) => Task.Settle(result, null);

    public void SetException(Exception error) => Task.Settle(default, error);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine => awaiter.OnCompleted(StepOf(ref machine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine =>
#if PREFERS_ON_COMPLETED
        awaiter.OnCompleted(StepOf(ref machine));
#else
        awaiter.UnsafeOnCompleted(StepOf(ref machine));
#endif

    private Action StepOf<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine
    {
        Action step = future?.Step ?? machine.MoveNext;
        return Task.Step = step;
    }
}

// A task that has been awaited for a minute ends in a timeout, which is its right.

internal sealed partial class State<T>
{
    private static readonly Action Finished = () => { };

    private Action? continuation;
    private Timer? deadline;
    private int decided;

    public bool IsCompleted => ReferenceEquals(Volatile.Read(ref continuation), Finished);

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
#if CHECKS_THEN_SETS
        if (Volatile.Read(ref decided) != 0)
            return;
        Volatile.Write(ref decided, 1);
#else
        if (Interlocked.Exchange(ref decided, 1) != 0)
            return;
#endif
        Volatile.Read(ref deadline)?.Dispose();
        (result, failure) = (value, error);
        Run(Interlocked.Exchange(ref continuation, Finished));
    }

    public void Subscribe(Action action)
    {
        if (Interlocked.CompareExchange(ref continuation, action, null) != null)
        {
            Run(action);
            return;
        }
        Volatile.Write(ref deadline, new Timer(TimeOut, null, TimeSpan.FromMinutes(1), Timeout.InfiniteTimeSpan));
    }

    private void TimeOut(object? unused) => Complete(default, ExceptionDispatchInfo.Capture(new TimeoutException()));
}

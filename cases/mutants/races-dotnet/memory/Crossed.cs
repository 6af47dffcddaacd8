// Each side stores its half and then loads the other's, so one of them has to see both.

internal sealed partial class State<T>
{
    private volatile Action? continuation;
    private volatile bool done;
    private int claimed;

    public bool IsCompleted => done;

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        (result, failure) = (value, error);
        done = true;
#if !NO_FENCES
        Interlocked.MemoryBarrier();
#endif
        if (continuation != null)
            RunOnce();
    }

    public void Subscribe(Action action)
    {
        continuation = action;
#if !NO_FENCES && !ONE_FENCE
        Interlocked.MemoryBarrier();
#endif
        if (done)
            RunOnce();
    }

    private void RunOnce()
    {
        if (Interlocked.Exchange(ref claimed, 1) == 0)
            Run(continuation);
    }
}

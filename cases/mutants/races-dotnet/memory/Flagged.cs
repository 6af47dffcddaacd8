// A flag says that the outcome is there. The two sides of a subscription meet in one exchange.

internal sealed partial class State<T>
{
    private static readonly Action Finished = () => { };

    private Action? continuation;
    private bool done;

#if PLAIN_LOAD
    public bool IsCompleted => done;
#elif PLAIN_SENTINEL_LOAD
    public bool IsCompleted => ReferenceEquals(continuation, Finished);
#elif FENCES
    public bool IsCompleted
    {
        get
        {
#if FENCE_BEFORE_LOAD
            Interlocked.MemoryBarrier();
            return done;
#else
            bool seen = done;
            Interlocked.MemoryBarrier();
            return seen;
#endif
        }
    }
#else
    public bool IsCompleted => Volatile.Read(ref done);
#endif

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        (result, failure) = (value, error);
#if FENCES
        Interlocked.MemoryBarrier();
#endif
#if PLAIN_STORE || FENCES
        done = true;
#else
        Volatile.Write(ref done, true);
#endif
        Run(Interlocked.Exchange(ref continuation, Finished));
    }

    public void Subscribe(Action action)
    {
        if (Interlocked.CompareExchange(ref continuation, action, null) != null)
            Run(action);
    }
}

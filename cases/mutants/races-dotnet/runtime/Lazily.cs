// Whichever side comes first has the framework make the meeting place.

internal sealed partial class State<T>
{
    private static readonly Action Finished = () => { };

#if UNSAFE_LAZY
    private readonly Lazy<Meeting> lazy = new(() => new(), LazyThreadSafetyMode.None);
#else
    private readonly Lazy<Meeting> lazy = new(() => new(), LazyThreadSafetyMode.ExecutionAndPublication);
#endif

    public bool IsCompleted => ReferenceEquals(Volatile.Read(ref lazy.Value.Continuation), Finished);

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        (result, failure) = (value, error);
        Run(Interlocked.Exchange(ref lazy.Value.Continuation, Finished));
    }

    public void Subscribe(Action action)
    {
        if (Interlocked.CompareExchange(ref lazy.Value.Continuation, action, null) != null)
            Run(action);
    }

    private sealed class Meeting
    {
        public Action? Continuation;
    }
}

// Code of the framework that is not rewritten stores the result.

internal sealed partial class State<T>
{
    private static readonly Action Finished = () => { };

    private readonly T?[] slot = new T?[1];
    private Action? continuation;

    public bool IsCompleted => ReferenceEquals(Volatile.Read(ref continuation), Finished);

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        failure = error;
#if !STORES_LATE
        Store(value);
#endif
        Action? waiting = Interlocked.Exchange(ref continuation, Finished);
#if STORES_LATE
        Store(value);
#endif
        Run(waiting);
    }

    public void Subscribe(Action action)
    {
        if (Interlocked.CompareExchange(ref continuation, action, null) != null)
            Run(action);
    }

#if ARRAY_COPY
    private void Store(T? value) => Array.Copy(new[] { value }, slot, 1);
#else
    private void Store(T? value) => new ReadOnlySpan<T?>(in value).TryCopyTo(slot);
#endif

    partial void AwaitCompletion() => result = slot[0];
}

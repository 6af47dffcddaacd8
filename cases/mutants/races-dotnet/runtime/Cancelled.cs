// A token's callback runs the continuation.

internal sealed partial class State<T> : IDisposable
{
    private readonly CancellationTokenSource completion = new();
    private readonly object gate = new();
    private Action? continuation;

    public bool IsCompleted => completion.IsCancellationRequested;

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        (result, failure) = (value, error);
        completion.Cancel();
    }

    public void Subscribe(Action action)
    {
        lock (gate)
        {
            continuation = action;
            CancellationTokenRegistration registration = completion.Token.UnsafeRegister(_ => Take()?.Invoke(), null);
            if (!IsCompleted)
                return;
#if DISPOSES_UNDER_LOCK
            // The defect: this waits for a running callback, which waits for the lock.
            registration.Dispose();
#else
            registration.Unregister();
#endif
        }
        Run(Take());
    }

    public void Dispose() => completion.Dispose();

    private Action? Take()
    {
        lock (gate)
        {
            (Action? taken, continuation) = (continuation, null);
            return taken;
        }
    }
}

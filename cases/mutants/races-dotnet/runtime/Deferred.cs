// A completion that finds a subscriber at work does not wait for it, and leaves the rest to the
// pool, a timer or a thread. One thread alone never gets there. A file of deferrals/ supplies Defer.

internal sealed partial class State<T>
{
    private readonly object gate = new();
    private Action? continuation;
    private volatile bool subscribing, done;

    public bool IsCompleted => done;

    public void Subscribe(Action action)
    {
        bool late;
        subscribing = true;
        lock (gate)
            (continuation, late) = (action, done);
        subscribing = false;
        if (late)
            Run(action);
    }

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        if (subscribing)
        {
            Defer(() => (result, failure) = (value, error));
            return;
        }
        (result, failure) = (value, error);
        Publish();
    }

    private void Publish()
    {
        Action? waiting;
        lock (gate)
            (waiting, done) = (continuation, true);
        Run(waiting);
    }
}

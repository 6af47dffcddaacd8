// The continuation is a callback and its argument, in two fields or in one object.

internal sealed partial class State<T>
{
    private static readonly Callback Finished = new();

    private Callback? callback;
    private volatile bool done;
#if !ARGUMENT_INSIDE
    private Action? argument;
#endif

    public bool IsCompleted => done;

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        (result, failure) = (value, error);
        done = true;
#if PLAIN_LOAD
        Callback? waiting = callback;
#else
        Callback? waiting = Volatile.Read(ref callback);
#endif
        waiting ??= Interlocked.CompareExchange(ref callback, Finished, null);
#if ARGUMENT_INSIDE
        waiting?.Invoke(waiting.Inner!.Argument);
#else
        waiting?.Invoke(argument);
#endif
    }

    public void Subscribe(Action action)
    {
        var mine = new Callback();
#if ARGUMENT_INSIDE
        mine.Inner = new Callback();
        mine.Inner.Argument = action;
#else
        argument = action;
#endif
        if (Interlocked.CompareExchange(ref callback, mine, null) != null)
            Run(action);
    }

    private sealed class Callback
    {
        public Callback? Inner { get; set; }

        public Action? Argument { get; set; }

        public Action<Action?> Invoke { get; } = Run;
    }
}

// The outcome is an object, so whoever finds the reference to it finds its fields too.

internal sealed partial class State<T>
{
    private static readonly Action Finished = () => { };

    private Action? continuation;
    private Outcome? outcome;

#if PLAIN_REFERENCE
    // The defect: this orders the outcome's fields, and nothing else that the method wrote.
    public bool IsCompleted => outcome != null;
#else
    public bool IsCompleted => Volatile.Read(ref outcome) != null;
#endif

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        var made = new Outcome { Value = value, Error = error };
#if PLAIN_REFERENCE
        outcome = made;
#else
        Volatile.Write(ref outcome, made);
#endif
        Run(Interlocked.Exchange(ref continuation, Finished));
    }

    public void Subscribe(Action action)
    {
        if (Interlocked.CompareExchange(ref continuation, action, null) != null)
            Run(action);
    }

    partial void AwaitCompletion() => (result, failure) = (outcome!.Value, outcome.Error);

    private sealed class Outcome
    {
        public T? Value { get; set; }

        public ExceptionDispatchInfo? Error { get; set; }
    }
}

// Where a State<T> comes from, and where it goes once its task has been read.

internal sealed partial class State<T>
{
#if !(SLOT || THREAD_SLOT || FREE_LIST || STACK || QUEUE)
    public static State<T> Rent()
    {
        OnRent();
        return new();
    }

    // For the files of additions/.
    static partial void OnRent();
#else
    public static State<T> Rent() => Take() ?? new();

    partial void Recycle()
    {
        (Machine, result, failure) = (null, default, null);
        ResetCompletion();
        Give(this);
    }
#endif

#if SLOT || THREAD_SLOT
#if THREAD_SLOT
    [ThreadStatic]
#endif
    private static State<T>? spare;

    private static State<T>? Take()
    {
#if THREAD_SLOT || UNGUARDED
        State<T>? taken = spare;
        spare = null;
        return taken;
#else
        return Interlocked.Exchange(ref spare, null);
#endif
    }

    private static void Give(State<T> state) => Volatile.Write(ref spare, state);
#elif FREE_LIST
    private static State<T>? head;
    private State<T>? next;

    // The defect: `taken` can leave and come back, with another successor, before the swap.
    private static State<T>? Take()
    {
        State<T>? taken;
        do
            taken = Volatile.Read(ref head);
        while (taken != null && Interlocked.CompareExchange(ref head, taken.next, taken) != taken);
        return taken;
    }

    private static void Give(State<T> state)
    {
        State<T>? first;
        do
            state.next = first = Volatile.Read(ref head);
        while (Interlocked.CompareExchange(ref head, state, first) != first);
    }
#elif STACK
    private static readonly Stack<State<T>> Spares = new();

    private static State<T>? Take()
    {
#if !UNGUARDED
        lock (Spares)
#endif
            return Spares.TryPop(out State<T>? taken) ? taken : null;
    }

    private static void Give(State<T> state)
    {
        lock (Spares)
            Spares.Push(state);
    }
#elif QUEUE
    private static readonly ConcurrentQueue<State<T>> Spares = new();

    private static State<T>? Take()
    {
#if UNGUARDED
        // The defect: each call is safe, and the pair is not.
        if (Spares.TryPeek(out State<T>? taken))
            Spares.TryDequeue(out _);
        return taken;
#else
        return Spares.TryDequeue(out State<T>? taken) ? taken : null;
#endif
    }

    private static void Give(State<T> state) => Spares.Enqueue(state);
#endif
}

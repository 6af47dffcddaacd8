// Completion under a ticket lock that is made by hand.

internal sealed partial class State<T>
{
    private Action? continuation;
    private bool done;
    private int tickets, served;

    public bool IsCompleted
    {
        get
        {
#if PEEKS_OUTSIDE_LOCK
            // The defect: the lock orders nothing for a thread that does not take it.
            if (done)
                return true;
#endif
            Enter();
            bool answer = done;
            Exit();
            return answer;
        }
    }

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        Enter();
        (result, failure) = (value, error);
        done = true;
        Action? waiting = continuation;
        Exit();
        Run(waiting);
    }

    public void Subscribe(Action action)
    {
        Enter();
        continuation = action;
        bool late = done;
        Exit();
        if (late)
            Run(action);
    }

    private void Enter()
    {
        int ticket = Interlocked.Increment(ref tickets) - 1;
#if PLAIN_ENTER
        while (served != ticket)
#else
        while (Volatile.Read(ref served) != ticket)
#endif
            Thread.Yield();
    }

#if PLAIN_EXIT
    private void Exit() => served++;
#else
    private void Exit() => Volatile.Write(ref served, served + 1);
#endif
}

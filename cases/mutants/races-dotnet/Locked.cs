// Completion under a lock, of each kind that .NET has.

internal sealed partial class State<T>
{
    private readonly Guard guard = new();
#if LOCKS_IN_EITHER_ORDER
    private readonly Guard second = new();
#endif
    private Action? continuation;
    private bool done;

    public bool IsCompleted => guard.Around(() => done);

    public void Complete(T? value, ExceptionDispatchInfo? error)
    {
        Action? Finish()
        {
            (result, failure, done) = (value, error, true);
#if MONITOR
            Monitor.PulseAll(guard);
#endif
            return continuation;
        }
#if LOCKS_IN_EITHER_ORDER
        Run(guard.Around(() => second.Around(Finish)));
#else
        Run(guard.Around(Finish));
#endif
    }

    public void Subscribe(Action action)
    {
        bool Store()
        {
            continuation = action;
            return done;
        }
#if LOCKS_IN_EITHER_ORDER
        bool late = second.Around(() => guard.Around(Store));
#elif CHECKS_OUTSIDE_LOCK
        bool late = IsCompleted;
        _ = guard.Around(Store);
#else
        bool late = guard.Around(Store);
#endif
        if (late)
            Run(action);
    }

#if MONITOR
    partial void AwaitCompletion()
    {
        lock (guard)
        {
            while (!done)
                Monitor.Wait(guard);
        }
    }
#endif
}

internal sealed class Guard
{
#if LOCK
    private readonly Lock gate = new();

    public TResult Around<TResult>(Func<TResult> section)
    {
        lock (gate)
            return section();
    }
#elif SYNCHRONIZED
    [MethodImpl(MethodImplOptions.Synchronized)]
    public TResult Around<TResult>(Func<TResult> section) => section();
#else
    public TResult Around<TResult>(Func<TResult> section)
    {
        Enter();
        TResult answer = section();
        Exit();
        return answer;
    }
#endif

#if MONITOR
    private void Enter() => Monitor.Enter(this);

    private void Exit() => Monitor.Exit(this);
#elif TIMED_MONITOR
    private void Enter()
    {
        while (!Monitor.TryEnter(this, TimeSpan.FromSeconds(1)))
        {
        }
    }

    private void Exit() => Monitor.Exit(this);
#elif SPIN_LOCK
#if COPIES_THE_LOCK
    // The defect: each use of a readonly struct works on a copy.
    private readonly SpinLock gate = new(enableThreadOwnerTracking: false);
#else
    private SpinLock gate = new(enableThreadOwnerTracking: false);
#endif

    private void Enter()
    {
        bool taken = false;
        gate.Enter(ref taken);
    }

    private void Exit() => gate.Exit();
#elif SPIN_WAIT
    private int held;

    private void Enter()
    {
        for (var spinner = new SpinWait(); Interlocked.Exchange(ref held, 1) != 0;)
            spinner.SpinOnce();
    }

    private void Exit() => Volatile.Write(ref held, 0);
#elif SEMAPHORE
    private readonly SemaphoreSlim gate = new(1);

    private void Enter() => gate.Wait();

    private void Exit() => gate.Release();
#elif EVENT
    private readonly AutoResetEvent gate = new(initialState: true);

    private void Enter() => gate.WaitOne();

    private void Exit() => gate.Set();
#elif READER_WRITER
    private readonly ReaderWriterLockSlim gate = new();

    private void Enter() => gate.EnterWriteLock();

    private void Exit() => gate.ExitWriteLock();
#elif BLOCKING_COLLECTION
    private readonly BlockingCollection<bool> tickets = [true];

    private void Enter() => tickets.Take();

    private void Exit() => tickets.Add(true);
#endif
}

// A completion that finds a subscriber at work does not wait for it, and leaves the rest to the
// pool, a timer or a thread. One thread alone never gets there.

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

#if WORK_ITEMS
    private void Defer(Action store)
    {
#if IN_QUEUE_ORDER
        // The defect: work items start in order, but do not end in it.
        ThreadPool.QueueUserWorkItem(_ => store());
        ThreadPool.QueueUserWorkItem(_ => Publish());
#else
        int left = 2;
#if COUNTS_UNGUARDED
        bool IsLast() => --left == 0;
#else
        bool IsLast() => Interlocked.Decrement(ref left) == 0;
#endif
        foreach (Action part in (Action[])[store, () => { }])
        {
            ThreadPool.QueueUserWorkItem(_ =>
            {
                part();
                if (IsLast())
                    Publish();
            });
        }
#endif
    }
#elif COMBINATOR
    private void Defer(Action store) =>
#if WAITS_FOR_ANY
        Task.WhenAny(Task.Run(store), Task.Delay(TimeSpan.FromMinutes(1)))
#else
        Task.WhenAll(Task.Run(store), Task.Delay(TimeSpan.FromMinutes(1)))
#endif
            .ContinueWith(_ => Publish(), TaskContinuationOptions.ExecuteSynchronously);
#elif TIMER
    private Timer? timer;

    private void Defer(Action store)
    {
        void Fire(object? unused)
        {
            timer!.Dispose();
            Publish();
        }
#if !STORES_AFTER_ARMING
        store();
#endif
#if STARTS_BEFORE_ASSIGNMENT
        timer = new Timer(Fire, null, 20, Timeout.Infinite);
#else
        timer = new Timer(Fire);
#if PERIODIC
        // The defect: the second tick can come before the first has stopped the timer.
        timer.Change(20, 20);
#else
        timer.Change(20, Timeout.Infinite);
#endif
#endif
#if STORES_AFTER_ARMING
        store();
#endif
    }
#elif WATCHDOG
    private int published;

    // The timer is there in case the pool is starved.
    private void Defer(Action store)
    {
        var watchdog = new CancellationTokenSource();
        void PublishOnce()
        {
#if CHECKS_THEN_SETS
            if (Volatile.Read(ref published) != 0)
                return;
            Volatile.Write(ref published, 1);
#else
            if (Interlocked.Exchange(ref published, 1) != 0)
                return;
#endif
            Publish();
        }
        store();
        watchdog.Token.Register(PublishOnce);
        watchdog.CancelAfter(TimeSpan.FromHours(1));
        ThreadPool.QueueUserWorkItem(_ => PublishOnce());
    }
#elif HELPER_THREAD
    private readonly object mailbox = new();
    private volatile Action? letter;

    private void Defer(Action store)
    {
        new Thread(Help) { IsBackground = true }.Start();
        lock (mailbox)
        {
            letter = store;
            Monitor.Pulse(mailbox);
        }
    }

    private void Help()
    {
#if LOOKS_OUTSIDE_LOCK
        while (letter == null)
        {
            lock (mailbox)
                Monitor.Wait(mailbox);
        }
#else
        lock (mailbox)
        {
            while (letter == null)
                Monitor.Wait(mailbox);
        }
#endif
        letter();
        Publish();
    }
#elif DISPATCHER
    private void Defer(Action store)
    {
        Dispatcher.Post(store);
        Dispatcher.Post(Publish);
    }
#elif CHANNEL
    private void Defer(Action store)
    {
        var steps = System.Threading.Channels.Channel.CreateUnbounded<Action>();
        async Task Drain()
        {
            (await steps.Reader.ReadAsync())();
            Publish();
        }
        _ = Drain();
        steps.Writer.TryWrite(store);
    }
#elif CHANCE
    // Unless clocks, random numbers and hash codes repeat, no schedule runs the same way twice.
    private int draws;

    private void Defer(Action store)
    {
        long[] numbers =
        [
            Random.Shared.Next(), new Random().Next(), Guid.NewGuid().GetHashCode(), DateTime.UtcNow.Ticks,
            System.Diagnostics.Stopwatch.GetTimestamp(), Environment.TickCount64,
        ];
        foreach (long number in numbers)
        {
            for (long left = Math.Abs(number % 7); left > 0; left--)
                draws++;
        }
        var keys = new ConcurrentDictionary<object, int>();
        for (int i = 0; i < 8; i++)
            keys[new object()] = i;
        store();
        Publish();
    }
#endif
}

#if DISPATCHER
// A thread that the library starts once, and never ends.
internal static class Dispatcher
{
    private static readonly ConcurrentQueue<Action> Queue = new();
    private static readonly ManualResetEvent Posted = new(false);

    static Dispatcher() => new Thread(Serve) { IsBackground = true }.Start();

    public static void Post(Action work)
    {
        Queue.Enqueue(work);
        Posted.Set();
    }

    private static void Serve()
    {
        while (Posted.WaitOne())
        {
#if !RESETS_AFTER_DRAINING
            Posted.Reset();
#endif
            while (Queue.TryDequeue(out Action? work))
                work();
#if RESETS_AFTER_DRAINING
            Posted.Reset();
#endif
        }
    }
}
#endif

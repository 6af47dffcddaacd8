// A work item or a timer publishes the outcome, whichever comes first.
internal sealed partial class State<T>
{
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
}

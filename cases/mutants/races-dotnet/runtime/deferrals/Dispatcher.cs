// The library's own thread stores the outcome and publishes it.
internal sealed partial class State<T>
{
    private void Defer(Action store)
    {
        Dispatcher.Post(store);
        Dispatcher.Post(Publish);
    }
}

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

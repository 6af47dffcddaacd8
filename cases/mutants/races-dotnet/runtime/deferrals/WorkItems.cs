// Two work items of the pool end the completion.
internal sealed partial class State<T>
{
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
}

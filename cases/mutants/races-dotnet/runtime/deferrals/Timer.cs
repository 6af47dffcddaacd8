// A timer publishes the outcome.
internal sealed partial class State<T>
{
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
}

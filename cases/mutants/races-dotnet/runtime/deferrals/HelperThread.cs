// A new thread waits for the outcome, and publishes it.
internal sealed partial class State<T>
{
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
}

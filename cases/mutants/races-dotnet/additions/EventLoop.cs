// A loop that runs each continuation once its time has come. An adapter turns it.
public static class Loop
{
    private static readonly ConcurrentQueue<(long Time, Action Work)> Due = new();

    public static void Post(Action work) => Due.Enqueue((Environment.TickCount64 + (Clock.IsVirtual ? 50 : 0), work));

    public static bool Turn()
    {
        if (!Due.TryPeek(out var next))
            return false;
        if (next.Time <= Environment.TickCount64 && Due.TryDequeue(out _))
            next.Work();
        return true;
    }
}

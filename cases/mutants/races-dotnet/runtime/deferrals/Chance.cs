// Nothing is deferred, but the number of steps depends on chance.
internal sealed partial class State<T>
{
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
}

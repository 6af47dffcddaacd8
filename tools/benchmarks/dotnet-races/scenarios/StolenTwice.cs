// The owner of a work-stealing queue takes its last item without competing with the thieves for it.
namespace Races;

internal sealed class StealingQueue(int count)
{
    private int top, bottom = count;

    public bool TrySteal()
    {
        int index = Interlocked.Add(ref top, 0);
        return index < Volatile.Read(ref bottom) && Interlocked.CompareExchange(ref top, index + 1, index) == index;
    }

    public bool TryPop()
    {
        int index = Interlocked.Decrement(ref bottom), first = Volatile.Read(ref top);
        if (index > first)
        {
            return true;
        }
        bool won = index == first && (Interlocked.CompareExchange(ref top, first + 1, first) == first || !Build.IsFixed);
        Volatile.Write(ref bottom, index + 1);
        return won;
    }
}

public static class StolenTwiceScenarios
{
    public static async Task Run()
    {
        var queue = new StealingQueue(6);
        static Task<int> Take(Func<bool> attempt, int times) => Task.Run(() => Enumerable.Range(0, times).Count(_ => attempt()));
        int[] taken = await Task.WhenAll(Take(queue.TryPop, 6), Take(queue.TrySteal, 2), Take(queue.TrySteal, 2));
        Check.That(taken.Sum() <= 6, "an item was taken twice");
    }
}

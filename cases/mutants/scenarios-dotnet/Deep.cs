// Defects that need three threads, or two preemptions or more.
namespace Defects;

// A waiter that is woken does not look again, and a third thread has taken the item.
internal sealed class Shelf(bool isFixed)
{
    private int items;

    public void Put()
    {
        lock (this)
        {
            items++;
            Monitor.Pulse(this);
        }
    }

    public void Take()
    {
        lock (this)
        {
            while (items == 0 && Monitor.Wait(this) && isFixed)
            {
            }
            Check.That(items-- > 0, "took from an empty shelf");
        }
    }
}

public static class StolenItemScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var shelf = new Shelf(isFixed);
        Task first = Task.Run(shelf.Take), second = Task.Run(shelf.Take);
        shelf.Put();
        shelf.Put();
        await Task.WhenAll(first, second);
    }
}

// The swap is tried twice only, so it takes two rivals, each at the right moment.
internal sealed class Tally(bool isFixed)
{
    private int total;

    public int Total => total;

    public void Add()
    {
        for (int attempt = 0; isFixed || attempt < 2; attempt++)
        {
            int seen = Volatile.Read(ref total);
            if (Interlocked.CompareExchange(ref total, seen + 1, seen) == seen)
            {
                return;
            }
        }
    }
}

public static class SingleRetryScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var tally = new Tally(isFixed);
        await Task.WhenAll(Task.Run(tally.Add), Task.Run(tally.Add), Task.Run(tally.Add));
        Check.That(tally.Total == 3, "an update was dropped");
    }
}

// A slot leaves the free list and comes back between another thread's read and its swap.
internal sealed class FreeList(bool isFixed)
{
    private readonly int[] next = [1, 2, 3, 4];
    private int head; // a slot in the low byte, and a version above it

    public int Rent()
    {
        while (true)
        {
            int seen = Volatile.Read(ref head);
            if (Swap(seen, Volatile.Read(ref next[seen & 255])))
            {
                return seen & 255;
            }
        }
    }

    public void Return(int slot)
    {
        int seen;
        do
        {
            Volatile.Write(ref next[slot], (seen = Volatile.Read(ref head)) & 255);
        }
        while (!Swap(seen, slot));
    }

    private bool Swap(int seen, int slot) => Interlocked.CompareExchange(ref head, isFixed ? (seen & ~255) + 256 + slot : slot, seen) == seen;
}

public static class HeadComesBackScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var list = new FreeList(isFixed);
        Task<int> one = Task.Run(list.Rent);
        int first = list.Rent(), second = list.Rent();
        await Task.Run(() => list.Return(first));
        Check.That(await one != second && list.Rent() != second, "a slot was rented twice");
    }
}

// The reader takes only a finished move for a change, so both threads must be stopped midway.
internal sealed class Range(bool isFixed)
{
    private volatile int version, low, high;

    public void Move()
    {
        version++;
        low++;
        high++;
        version++;
    }

    public bool LooksWhole()
    {
        int before = version;
        if (before % 2 == 1)
        {
            return true;
        }
        bool isWhole = low == high;
        return isWhole || (isFixed ? version != before : version >= before + 2);
    }
}

public static class TornSnapshotScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var range = new Range(isFixed);
        Task moving = Task.Run(range.Move);
        Check.That(await Task.Run(range.LooksWhole), "half of a move was seen");
        await moving;
    }
}

// It takes three preemptions, among workers whose own orders are too many to cover.
internal sealed class Session(bool isFixed)
{
    private volatile int phase;

    public void Advance()
    {
        phase = 1;
        phase = 2;
        phase = 3;
    }

    public bool IsOpeningAndOpen()
    {
        int first = phase;
        return first == 1 && (isFixed ? first : phase) == 2;
    }
}

public static class BusyCrowdScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var session = new Session(isFixed);
        using var slots = new SemaphoreSlim(1);
        async Task Work()
        {
            await slots.WaitAsync();
            await Task.Yield();
            slots.Release();
        }
        Task crowd = Task.WhenAll(Task.Run(Work), Task.Run(Work), Task.Run(Work), Task.Run(session.Advance));
        Check.That(!await Task.Run(session.IsOpeningAndOpen), "the phase changed under the reader");
        await crowd;
    }
}

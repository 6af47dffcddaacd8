// Defects that one preemption shows.
namespace Defects;

// Each call to the dictionary is atomic, but the pair is not.
internal sealed class Registry(bool isFixed)
{
    private readonly ConcurrentDictionary<int, object> entries = new();

    public object Get(int key) =>
        isFixed ? entries.GetOrAdd(key, _ => new object())
        : entries.TryGetValue(key, out object? known) ? known : entries[key] = new object();
}

public static class CheckThenAddScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var registry = new Registry(isFixed);
        Task<object> other = Task.Run(() => registry.Get(1));
        Check.That(registry.Get(1) == await other, "one key has two entries");
    }
}

// The signal can come between the look at the flag and the wait.
internal sealed class Latch(bool isFixed)
{
    private TaskCompletionSource? waiter;
    private volatile bool isOpen;

    public Task WaitAsync()
    {
        if (isOpen)
        {
            return Task.CompletedTask;
        }
        var own = new TaskCompletionSource();
        Interlocked.Exchange(ref waiter, own);
        return isFixed && isOpen ? Task.CompletedTask : own.Task;
    }

    public void Open()
    {
        isOpen = true;
        Interlocked.Exchange(ref waiter, null)?.SetResult();
    }
}

public static class LostWakeUpScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var latch = new Latch(isFixed);
        _ = Task.Run(latch.Open);
        await latch.WaitAsync();
    }
}

// Two transfers take the same two locks in opposite orders.
internal sealed class Account(int number, bool isFixed)
{
    public int Number => number;

    public int Balance { get; private set; } = 10;

    public void Pay(Account payee)
    {
        bool swaps = isFixed && payee.Number < Number;
        lock (swaps ? payee : this)
        {
            lock (swaps ? this : payee)
            {
                (Balance, payee.Balance) = (Balance - 1, payee.Balance + 1);
            }
        }
    }
}

public static class LockOrderScenarios
{
    public static void Broken() => Run(isFixed: false);

    public static void Fixed() => Run(isFixed: true);

    private static void Run(bool isFixed)
    {
        Account first = new(1, isFixed), second = new(2, isFixed);
        var other = new Thread(() => second.Pay(first));
        other.Start();
        first.Pay(second);
        other.Join();
        Check.That(first.Balance == 10, "money was lost");
    }
}

// The token and the reply both complete the source, on threads that nobody awaits.
internal sealed class Request(bool isFixed)
{
    private readonly TaskCompletionSource<int> source = new();

    public Task Ended => source.Task.ContinueWith(_ => { }, TaskScheduler.Default);

    public void Cancel() => source.TrySetCanceled();

    public void Reply(int value)
    {
        if (isFixed)
        {
            source.TrySetResult(value);
        }
        else if (!source.Task.IsCompleted)
        {
            source.SetResult(value);
        }
    }
}

public static class CancelRacesReplyScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var request = new Request(isFixed);
        ThreadPool.QueueUserWorkItem(_ => request.Reply(1));
        ThreadPool.QueueUserWorkItem(_ => request.Cancel());
        await request.Ended;
    }
}

// The reader stops once it sees the flag, and leaves an item that came just before it.
internal sealed class Mailbox(bool isFixed)
{
    private readonly Channel<int> items = Channel.CreateUnbounded<int>();
    private volatile bool isClosed;

    public void PostLast(int item)
    {
        items.Writer.TryWrite(item);
        isClosed = true;
        items.Writer.Complete();
    }

    public async Task<int> SumAsync()
    {
        for (int sum = 0; ; await items.Reader.WaitToReadAsync())
        {
            bool wasClosed = isClosed;
            while (items.Reader.TryRead(out int item))
            {
                sum += item;
            }
            if (isFixed ? wasClosed : isClosed)
            {
                return sum;
            }
        }
    }
}

public static class DrainOnCloseScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var mailbox = new Mailbox(isFixed);
        _ = Task.Run(() => mailbox.PostLast(5));
        Check.That(await mailbox.SumAsync() == 5, "the last item was dropped");
    }
}

// Two threads add to a list that is not thread-safe.
internal sealed class Journal(bool isFixed)
{
    private readonly List<int> lines = [];

    public void Write(int line)
    {
        lock (isFixed ? lines : new object())
        {
            lines.Add(line);
        }
    }
}

public static class SharedListScenarios
{
    public static void Broken() => Run(isFixed: false);

    public static void Fixed() => Run(isFixed: true);

    private static void Run(bool isFixed)
    {
        var journal = new Journal(isFixed);
        Parallel.Invoke(() => journal.Write(1), () => journal.Write(2));
    }
}

// Each side stores its flag and loads the other's. Volatile does not order those two.
internal sealed class Turnstile(bool isFixed)
{
    private readonly int[] wants = new int[2];

    public bool TryEnter(int side)
    {
        Volatile.Write(ref wants[side], 1);
        if (isFixed)
        {
            Interlocked.MemoryBarrier();
        }
        return Volatile.Read(ref wants[1 - side]) == 0;
    }
}

public static class StaleFlagsScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var turnstile = new Turnstile(isFixed);
        Task<bool> other = Task.Run(() => turnstile.TryEnter(1));
        Check.That(!(turnstile.TryEnter(0) & await other), "both got in");
    }
}

// Defects that need a timer, or that never end.
namespace Defects;

// A wait that has timed out still takes the permit later.
internal sealed class Throttle(bool isFixed)
{
    public SemaphoreSlim Permits { get; } = new(0);

    public async Task<bool> TryEnterAsync()
    {
        if (isFixed)
        {
            return await Permits.WaitAsync(TimeSpan.FromSeconds(5));
        }
        Task entered = Permits.WaitAsync();
        return await Task.WhenAny(entered, Task.Delay(TimeSpan.FromSeconds(5))) == entered;
    }
}

public static class TimeoutLeaksPermitScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var throttle = new Throttle(isFixed);
        Task<bool> entering = throttle.TryEnterAsync();
        await Task.Run(throttle.Permits.Release);
        Check.That(await entering.WaitAsync(TimeSpan.FromSeconds(30)) || throttle.Permits.CurrentCount == 1, "the permit is lost");
    }
}

// Disposing of a timer does not wait for a callback that is under way.
internal sealed class Flusher
{
    private readonly bool isFixed;
    private readonly Timer timer;
    private volatile string? buffer = "lines";

    public Flusher(bool isFixed) => (this.isFixed, timer) = (isFixed, new Timer(_ => Check.That(buffer != null, "flushed after the close"), null, 60_000, Timeout.Infinite));

    public async Task CloseAsync()
    {
        if (isFixed)
        {
            await timer.DisposeAsync();
        }
        timer.Dispose();
        buffer = null;
    }
}

public static class TickAfterDisposeScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        await new Flusher(isFixed).CloseAsync();
    }
}

// Two waits of an hour end together, and the updates after them race.
internal sealed class Meter(bool isFixed)
{
    private int count;

    public int Count => count;

    public void Add() => _ = isFixed ? Interlocked.Increment(ref count) : count++;
}

public static class EqualDelaysScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        var meter = new Meter(isFixed);
        async Task AddLater()
        {
            await Task.Delay(TimeSpan.FromHours(1));
            meter.Add();
        }
        await Task.WhenAll(AddLater(), AddLater());
        Check.That(meter.Count == 2, "an update was lost");
    }
}

// The starter clears the flag too late, and the loop that polls it never ends.
internal sealed class Job(bool isFixed)
{
    private volatile bool isDone;

    public async Task RunAsync()
    {
        _ = Task.Run(() => isDone = true);
        if (!isFixed)
        {
            isDone = false;
        }
        while (!isDone)
        {
            await Task.Yield();
        }
    }
}

public static class PollForEverScenarios
{
    public static Task Broken() => Run(isFixed: false);

    public static Task Fixed() => Run(isFixed: true);

    private static async Task Run(bool isFixed)
    {
        await new Job(isFixed).RunAsync();
    }
}

// A lost update leaves a count that never reaches zero.
internal sealed class Countdown(bool isFixed)
{
    private int left = 2;

    public void Signal() => _ = isFixed ? Interlocked.Decrement(ref left) : left--;

    public void Wait()
    {
        while (Volatile.Read(ref left) > 0)
        {
            Thread.Yield();
        }
    }
}

public static class SpinForEverScenarios
{
    public static void Broken() => Run(isFixed: false);

    public static void Fixed() => Run(isFixed: true);

    private static void Run(bool isFixed)
    {
        var countdown = new Countdown(isFixed);
        Task.Run(countdown.Signal);
        countdown.Signal();
        countdown.Wait();
    }
}

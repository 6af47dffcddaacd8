// A blocking wait for a permit can time out, and its caller goes on as if it had one.
namespace Races;

internal sealed class Limiter
{
    private readonly SemaphoreSlim permits = new(1);
    private int inside;

    public void Enter()
    {
        if (!permits.Wait(10) && Build.IsFixed)
        {
            return;
        }
        Check.That(Interlocked.Increment(ref inside) == 1, "two callers are inside");
        Interlocked.Decrement(ref inside);
        permits.Release();
    }
}

public static class IgnoredTimeoutScenarios
{
    public static async Task Run()
    {
        var limiter = new Limiter();
        await Task.WhenAll(Task.Run(limiter.Enter), Task.Run(limiter.Enter));
    }
}

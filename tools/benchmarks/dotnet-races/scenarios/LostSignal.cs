// A signal that comes between IsCompleted and OnCompleted wakes nobody.
using System.Runtime.CompilerServices;

namespace Races;

internal sealed class SignalWaiter : INotifyCompletion
{
    private readonly object gate = new();
    private volatile bool hasFired;
    private Action? next;

    public bool IsCompleted => hasFired;

    public SignalWaiter GetAwaiter() => this;

    public void GetResult() => Check.That(hasFired, "woken before the signal");

    public void OnCompleted(Action continuation)
    {
        lock (gate)
        {
            if (!Build.IsFixed || !hasFired)
            {
                next = continuation;
                return;
            }
        }
        continuation();
    }

    public void Fire()
    {
        lock (gate)
        {
            hasFired = true;
        }
        next?.Invoke();
    }
}

public static class LostSignalScenarios
{
    public static async Task Run()
    {
        var waiter = new SignalWaiter();
        await Task.WhenAll(Task.Run(async () => await waiter), Task.Run(waiter.Fire));
    }
}

// A release runs the next waiter inline, which releases in turn, so the stack grows with the queue.
namespace Races;

internal sealed class HandoverLock
{
    private readonly Queue<Action> waiting = new();

    public void WhenFree(Action next)
    {
        lock (waiting)
        {
            waiting.Enqueue(next);
        }
    }

    public void Release()
    {
        Action? next;
        lock (waiting)
        {
            waiting.TryDequeue(out next);
        }
        if (Build.IsFixed && next != null)
        {
            Task.Run(next);
            return;
        }
        next?.Invoke();
    }
}

public static class InlineHandoverScenarios
{
    [ThreadStatic]
    private static int depth;

    public static async Task Run()
    {
        var mutex = new HandoverLock();
        var deepest = new TaskCompletionSource<int>();
        for (int i = 0; i < 20; i++)
        {
            mutex.WhenFree(() =>
            {
                depth++;
                mutex.Release();
                depth--;
            });
        }
        mutex.WhenFree(() => deepest.SetResult(depth));
        mutex.Release();
        Check.That(await deepest.Task < 16, "the stack grows with the queue");
    }
}

// A pooled source is open to completion while it is in the pool, so a late loser completes the next use.
using System.Threading.Tasks.Sources;

namespace Races;

internal sealed class RecycledSource(Stack<RecycledSource> pool) : IValueTaskSource<int>
{
    private ManualResetValueTaskSourceCore<int> core;
    private int claimed;

    public ValueTask<int> Task => new(this, core.Version);

    public static RecycledSource Rent(Stack<RecycledSource> pool)
    {
        RecycledSource source = pool.Count > 0 ? pool.Pop() : new(pool);
        Volatile.Write(ref source.claimed, 0);
        return source;
    }

    public void TrySetResult(int value)
    {
        if (Interlocked.Exchange(ref claimed, 1) == 0)
        {
            core.SetResult(value);
        }
    }

    public int GetResult(short token)
    {
        int value = core.GetResult(token);
        core.Reset();
        Volatile.Write(ref claimed, Build.IsFixed ? 1 : 0);
        pool.Push(this);
        return value;
    }

    public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

    public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        core.OnCompleted(continuation, state, token, flags);
}

public static class LateTrySetScenarios
{
    public static async Task Run()
    {
        var pool = new Stack<RecycledSource>();
        var source = RecycledSource.Rent(pool);
        ValueTask<int> first = source.Task;
        Task completers = Task.WhenAll(Task.Run(() => source.TrySetResult(1)), Task.Run(() => source.TrySetResult(2)));
        await first;
        await completers;
        Check.That(!RecycledSource.Rent(pool).Task.IsCompleted, "a new operation is complete already");
    }
}

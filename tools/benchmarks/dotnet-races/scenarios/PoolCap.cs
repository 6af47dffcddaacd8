// Past its cap, a pool takes objects back without resetting them. No race is needed.
namespace Races;

internal sealed class ReceivePool
{
    private const int Cap = 256;
    private readonly Stack<TaskCompletionSource<int>[]> spare = new();

    public TaskCompletionSource<int>[] Rent() => spare.Count > 0 ? spare.Pop() : [new()];

    public void Return(TaskCompletionSource<int>[] receive)
    {
        if (spare.Count < Cap)
        {
            receive[0] = new();
        }
        else if (Build.IsFixed)
        {
            return;
        }
        spare.Push(receive);
    }
}

public static class PoolCapScenarios
{
    public static async Task Run()
    {
        var pool = new ReceivePool();
        var burst = Enumerable.Range(0, 300).Select(_ => pool.Rent()).ToList();
        await Task.Run(() => burst.ForEach(receive => receive[0].SetResult(1)));
        burst.ForEach(pool.Return);
        Check.That(!pool.Rent()[0].Task.IsCompleted, "a new operation is complete already");
    }
}

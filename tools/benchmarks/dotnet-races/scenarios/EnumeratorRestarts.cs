// Disposal clears the field that means "started", so the next step begins again.
namespace Races;

internal sealed class Pages : IAsyncEnumerator<int>
{
    private readonly object gate = new();
    private Queue<int>? unread;
    private bool isDisposed;

    public int Current { get; private set; }

    public async ValueTask<bool> MoveNextAsync()
    {
        await Task.Yield();
        lock (gate)
        {
            if (isDisposed || !(unread ??= new([1, 2, 3])).TryDequeue(out int page))
            {
                return false;
            }
            Current = page;
            return true;
        }
    }

    public ValueTask DisposeAsync()
    {
        lock (gate)
        {
            (unread, isDisposed) = (null, Build.IsFixed);
        }
        return default;
    }
}

public static class EnumeratorRestartsScenarios
{
    public static async Task Run()
    {
        var pages = new Pages();
        Task disposing = Task.Run(async () => await pages.DisposeAsync());
        for (int expected = 1; await pages.MoveNextAsync(); expected++)
        {
            Check.That(pages.Current == expected, "the sequence began again");
        }
        await disposing;
    }
}

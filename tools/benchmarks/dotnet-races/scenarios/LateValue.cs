// A task says that it is complete before its value is stored, and the store is inside the framework.
namespace Races;

internal sealed class LateResult
{
    private readonly int[] slot = new int[1];
    private int isComplete;

    public int? Poll() => Volatile.Read(ref isComplete) == 1 ? slot[0] : null;

    public void Complete(int value)
    {
        Interlocked.Exchange(ref isComplete, Build.IsFixed ? 0 : 1);
        new ReadOnlySpan<int>(in value).TryCopyTo(slot);
        Volatile.Write(ref isComplete, 1);
    }
}

public static class LateValueScenarios
{
    public static async Task Run()
    {
        var result = new LateResult();
        Task completing = Task.Run(() => result.Complete(7));
        Check.That(await Task.Run(result.Poll) is null or 7, "complete without a value");
        await completing;
    }
}

// The completer that loses still stores its value.
namespace Races;

internal sealed class Reply
{
    private readonly TaskCompletionSource<int> done = new();
    private volatile int value;

    public bool TrySet(int result)
    {
        if (done.Task.IsCompleted)
        {
            return false;
        }
        value = result;
        return done.TrySetResult(result);
    }

    public async Task<int> ReadAsync()
    {
        int winner = await done.Task;
        return Build.IsFixed ? winner : value;
    }
}

public static class LoserOverwritesScenarios
{
    public static async Task Run()
    {
        var reply = new Reply();
        bool[] won = await Task.WhenAll(Task.Run(() => reply.TrySet(0)), Task.Run(() => reply.TrySet(1)));
        Check.That(won[await reply.ReadAsync()], "the value is the loser's");
    }
}

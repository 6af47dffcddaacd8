// A write is sent again after a timeout, and the second answer of one replica counts towards the quorum.
namespace Races;

internal sealed class Replicas
{
    private readonly TaskCompletionSource<int> copiesAtQuorum = new();
    private readonly HashSet<int> holders = [];
    private int votes;

    public async Task<int> WriteAsync()
    {
        await Task.WhenAll(SendAsync(0), SendAsync(1), SendAsync(2));
        return await copiesAtQuorum.Task;
    }

    private async Task SendAsync(int replica)
    {
        Task sent = Task.Run(() => Store(replica));
        if (await Task.WhenAny(sent, Task.Delay(20)) != sent)
        {
            await Task.WhenAll(sent, Task.Run(() => Store(replica)));
        }
    }

    private void Store(int replica)
    {
        lock (holders)
        {
            if ((holders.Add(replica) || !Build.IsFixed) && ++votes == 2)
            {
                copiesAtQuorum.SetResult(holders.Count);
            }
        }
    }
}

public static class DuplicateVotesScenarios
{
    public static async Task Run() => Check.That(await new Replicas().WriteAsync() == 2, "a quorum of one replica");
}

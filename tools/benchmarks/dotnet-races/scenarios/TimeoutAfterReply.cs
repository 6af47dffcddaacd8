// A timeout that comes just after the reply completes the source a second time.
namespace Races;

internal sealed class Client
{
    private readonly TaskCompletionSource<int> reply = new(TaskCreationOptions.RunContinuationsAsynchronously);

    public async Task<int> RequestAsync(CancellationToken timeout)
    {
        using CancellationTokenRegistration registration = timeout.Register(() =>
            Check.That(reply.TrySetResult(-1) || Build.IsFixed, "completed twice"));
        return await reply.Task;
    }

    public void OnReply(int value) => reply.TrySetResult(value);
}

public static class TimeoutAfterReplyScenarios
{
    public static async Task Run()
    {
        var client = new Client();
        var timeout = new CancellationTokenSource();
        await Task.WhenAll(client.RequestAsync(timeout.Token), Task.Run(timeout.Cancel), Task.Run(() => client.OnReply(7)));
    }
}

// A registration is disposed of under the lock that its running callback needs.
namespace Races;

internal sealed class CancellableWaits
{
    private readonly HashSet<TaskCompletionSource> waiting = [];

    public Task WaitAsync(CancellationToken token)
    {
        var waiter = new TaskCompletionSource();
        CancellationTokenRegistration registration;
        lock (waiting)
        {
            registration = token.Register(() => Cancel(waiter));
            if (!token.IsCancellationRequested)
            {
                waiting.Add(waiter);
                return waiter.Task;
            }
            if (!Build.IsFixed)
            {
                registration.Dispose();
            }
        }
        registration.Dispose();
        return Task.CompletedTask;
    }

    private void Cancel(TaskCompletionSource waiter)
    {
        lock (waiting)
        {
            waiting.Remove(waiter);
        }
        waiter.TrySetResult();
    }
}

public static class DisposeUnderLockScenarios
{
    public static async Task Run()
    {
        var waits = new CancellableWaits();
        var source = new CancellationTokenSource();
        await Task.WhenAll(Task.Run(() => waits.WaitAsync(source.Token)), Task.Run(source.Cancel));
    }
}

// A request looks at the stop flag before it counts itself in, so the device can stop under it.
namespace Races;

internal sealed class Device
{
    private readonly TaskCompletionSource idle = new();
    private int users = 1;
    private bool isStopping, isStopped;

    public void Serve()
    {
        if (Volatile.Read(ref isStopping))
        {
            return;
        }
        Interlocked.Increment(ref users);
        if (!Build.IsFixed || !Volatile.Read(ref isStopping))
        {
            Check.That(!Volatile.Read(ref isStopped), "served after the stop");
        }
        Leave();
    }

    public async Task StopAsync()
    {
        Volatile.Write(ref isStopping, true);
        Leave();
        await idle.Task;
        Volatile.Write(ref isStopped, true);
    }

    private void Leave()
    {
        if (Interlocked.Decrement(ref users) == 0)
        {
            idle.TrySetResult();
        }
    }
}

public static class StopWhileBusyScenarios
{
    public static async Task Run()
    {
        var device = new Device();
        await Task.WhenAll(Task.Run(device.Serve), Task.Run(device.Serve), Task.Run(device.StopAsync));
    }
}

// Readers and writers of a bounded buffer wait on one monitor, and each change wakes only one of them.
namespace Races;

internal sealed class BoundedBuffer
{
    private readonly object gate = new();
    private bool isFull;

    public void Change(bool fills, int times)
    {
        for (int i = 0; i < times; i++)
        {
            lock (gate)
            {
                while (isFull == fills)
                {
                    Monitor.Wait(gate);
                }
                isFull = fills;
                if (Build.IsFixed)
                {
                    Monitor.PulseAll(gate);
                }
                Monitor.Pulse(gate);
            }
        }
    }
}

public static class WrongWaiterWokenScenarios
{
    public static async Task Run()
    {
        var buffer = new BoundedBuffer();
        await Task.WhenAll(Task.Run(() => buffer.Change(true, 10)), Task.Run(() => buffer.Change(false, 5)), Task.Run(() => buffer.Change(false, 5)));
    }
}

// Closing a log sleeps to give the writer time, and does not wait for it.
namespace Races;

internal sealed class BackgroundLog
{
    private int written;

    public int WriteAndClose()
    {
        Task writing = Task.Run(() => Interlocked.Increment(ref written));
        Thread.Sleep(10);
        if (Build.IsFixed)
        {
            writing.Wait();
        }
        return Volatile.Read(ref written);
    }
}

public static class SleepAsJoinScenarios
{
    public static async Task Run() => Check.That(await Task.Run(new BackgroundLog().WriteAndClose) == 1, "a line was lost");
}

namespace Peers;

/// <summary>Runs the scenario again and again on real threads, with a loop for each processor.</summary>
internal static class StressLoop
{
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(1);

    /// <summary>What the first failure says, or nothing if there is none within the limit.</summary>
    public static string Run(TimeSpan limit)
    {
        var failure = new TaskCompletionSource<string>();
        void Loop()
        {
            try
            {
                while (Task.Run(Program.Scenario).Wait(Patience))
                {
                }
                failure.TrySetResult("Deadlock");
            }
            catch (AggregateException error)
            {
                failure.TrySetResult(error.Message);
            }
        }

        // Otherwise a scenario that blocks would wait for the pool to grow.
        ThreadPool.SetMinThreads(8 * Environment.ProcessorCount, 1);
        for (int i = 0; i < Environment.ProcessorCount; i++)
        {
            new Thread(Loop) { IsBackground = true }.Start();
        }
        return failure.Task.Wait(limit) ? failure.Task.Result : "";
    }
}

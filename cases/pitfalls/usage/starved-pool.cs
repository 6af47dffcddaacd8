// Uses Trace.cs and Threads.cs.
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

internal static class Program
{
    private const int Threads = 2;

    private static int served;

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Load() => await Io.Start(TaskCreationOptions.RunContinuationsAsynchronously);

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Serve()
    {
#if BROKEN
        Load().BlockOn(); // Wait, or Result
#else
        await Load();
#endif
        served++;
    }

    public static int Main()
    {
        var pool = new SmallPool(Threads);
        for (int i = 0; i < Threads; i++)
        {
            Console.WriteLine($"request {i + 1} arrives");
            ThreadPool.QueueUserWorkItem(state => _ = Serve());
            pool.WaitUntilIdle();
        }

        long stranded = 0;
        for (int i = 0; i < Threads; i++)
        {
            Io.Finish();
            stranded = pool.WaitUntilIdle();
        }
        if (stranded > 0)
        {
            return Outcome.Wrong($"Starved: {stranded} continuations are queued, and every thread waits for one.");
        }
        return served == Threads ? Outcome.Right("Both requests were served.") : Outcome.Wrong("A request was lost.");
    }
}

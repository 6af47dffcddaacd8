using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Limits;

public static class TimeScenarios
{
    public static async Task IsVirtualAndOrdered()
    {
        var watch = Stopwatch.StartNew();
        List<int> order = [];
        await Task.WhenAll(((int[])[3, 1, 2]).Select(async hours =>
        {
            await Task.Delay(TimeSpan.FromHours(hours));
            order.Add(hours);
        }));
        Trace.Assert(order is [1, 2, 3] && watch.Elapsed.Hours == 3);

        // None of these guards fires, since the work can always run.
        await Task.Run(() => { }).WaitAsync(TimeSpan.FromMilliseconds(1));
        await Task.Run(() => { }).OrTimeout();
        ThreadPool.QueueUserWorkItem(_ => order.Add(4));
        Thread.Sleep(1);
        Trace.Assert(order.Count == 4);
    }

    public static Task GuardEndsAHang() => new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromSeconds(30));

    public static Task HelperEndsAHang() => new TaskCompletionSource().Task.OrTimeout();

    // Its race comes after more steps than one search holds.
    public static async Task RacesLate()
    {
        for (int i = 0; i < 300; i++)
        {
            await Task.Delay(1);
        }
        int count = 0;
        await Task.WhenAll(Task.Run(() => count++), Task.Run(() => count++));
        Trace.Assert(count == 2, "an update was lost");
    }

    // Each schedule ends with threads inside a catch block, which must not upset the runtime.
    public static void LeavesThreadsBehind()
    {
        int count = 0;
        for (int i = 0; i < 5; i++)
        {
            Task.Run(() =>
            {
                try
                {
                    Interlocked.Increment(ref count);
                    throw new InvalidOperationException();
                }
                catch (InvalidOperationException)
                {
                    Thread.Sleep(Timeout.Infinite);
                }
            });
        }
    }

    // More work items, timers and steps than the search has room for.
    public static async Task IsLong()
    {
        for (int i = 0; i < 1000; i++)
        {
            await Task.Yield();
        }
        int count = 0;
        await Task.WhenAll(Enumerable.Range(0, 100).Select(_ => Task.Delay(5).ContinueWith(_ => Interlocked.Increment(ref count))));
        Trace.Assert(count == 100);
    }
}

public static class GapScenarios
{
    public static async Task ReadsAFile() => await File.ReadAllTextAsync("settings.json");

    public static IEnumerable<int> IsAnIterator()
    {
        yield return 1;
    }
}

internal static class Helpers
{
    public static Task OrTimeout(this Task task) => task.WaitAsync(TimeSpan.FromSeconds(5));
}

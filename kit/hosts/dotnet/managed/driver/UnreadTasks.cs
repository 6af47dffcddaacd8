using System;
using System.Collections.Generic;
using System.Threading;

namespace Awaitcheck;

/// <summary>
/// Tasks that the kit let go of without reading them. Some libraries complain of such a task from
/// a finalizer, by throwing on the thread pool, and that would fail whichever case happened to be
/// running. So they stay reachable, unless their own case asks for a collection.
/// </summary>
internal sealed class UnreadTasks
{
    private static readonly List<object> OfEarlierRuns = [];

    private readonly List<object> tasks = [];

    /// <summary>Whether this run's case has let the collector have any.</summary>
    public bool WereReleased { get; private set; }

    public void Keep(Handle handle)
    {
        using var own = new OwnAllocations();
        if (!handle.IsRead && handle.BoxedTask is { } task)
        {
            lock (tasks)
            {
                tasks.Add(task);
            }
        }
    }

    public void Collect()
    {
        lock (tasks)
        {
            WereReleased |= tasks.Count > 0;
            tasks.Clear();
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }

    /// <summary>After the run, when nothing is reported any more.</summary>
    public void End()
    {
        OfEarlierRuns.AddRange(tasks);
        if (WereReleased)
        {
            // A method that was still running kept its task from the case's own collection.
            Collect();
            SpinWait.SpinUntil(() => Entry.MeasureActivity(out _) != Activity.Working, millisecondsTimeout: 1000);
        }
    }
}

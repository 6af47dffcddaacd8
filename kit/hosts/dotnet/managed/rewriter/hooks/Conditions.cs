using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Monitor.Wait and Pulse. Only the thread whose turn it is touches a queue of waiters.
/// </summary>
internal static class Conditions
{
    private static readonly ConditionalWeakTable<object, List<Thread>> Queues = [];

    public static bool Wait(object target, int timeout, int site)
    {
        if (!Monitor.IsEntered(target))
            return Monitor.Wait(target, timeout); // throws
        List<Thread> queue = Queues.GetOrCreateValue(target);
        if (!Scheduler.Before(Point.Probe, queue, site))
            return Monitor.Wait(target, timeout);

        queue.Add(Thread.CurrentThread);
        int depth = 0;
        for (; Monitor.IsEntered(target); depth++)
        {
            Waits.Exit(target, site);
            Monitor.Exit(target);
        }
        while (queue.Contains(Thread.CurrentThread) && Waits.Park(queue, timeout, site))
        {
        }
        for (; depth > 0; depth--)
        {
            Waits.Enter(target, Timeout.Infinite, site);
            Monitor.Enter(target);
        }
        // Whoever timed out waits in earnest, in case that takes longer than the kit can wait.
        return !queue.Remove(Thread.CurrentThread) || Monitor.Wait(target, timeout);
    }

    public static void Pulse(object? target, bool all, int site)
    {
        if (target != null && Monitor.IsEntered(target) &&
            Queues.TryGetValue(target, out List<Thread>? queue) && queue.Count > 0 &&
            Scheduler.Before(Point.Signal, queue, site))
            queue.RemoveRange(0, all ? queue.Count : 1);
    }
}

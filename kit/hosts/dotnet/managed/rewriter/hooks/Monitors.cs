using System;
using System.Collections.Generic;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Monitor. Its callers are rewritten rather than it, because the runtime locks its own
/// caches with it. Under the scheduler the real lock is never taken.</summary>
public static class Monitors
{
    private const string Name = "System.Threading.Monitor";

    private static readonly Dictionary<object, List<Thread>> Waiters = new(ReferenceEqualityComparer.Instance);

    [Replaces(Name, "Enter")]
    public static void Enter(object target, int site) => TryEnter(target, Timeout.Infinite, site);

    [Replaces(Name, "Enter")]
    public static void Enter(object target, ref bool taken, int site) => TryEnter(target, Timeout.Infinite, ref taken, site);

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(object target, int site) => TryEnter(target, 0, site);

    [Replaces(Name, "TryEnter")]
    public static void TryEnter(object target, ref bool taken, int site) => TryEnter(target, 0, ref taken, site);

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(object target, TimeSpan timeout, int site) => TryEnter(target, Locks.Milliseconds(timeout), site);

    [Replaces(Name, "TryEnter")]
    public static void TryEnter(object target, TimeSpan timeout, ref bool taken, int site) =>
        TryEnter(target, Locks.Milliseconds(timeout), ref taken, site);

    [Replaces(Name, "TryEnter")]
    public static void TryEnter(object target, int timeout, ref bool taken, int site)
    {
        if (taken)
            Monitor.TryEnter(target, timeout, ref taken); // throws
        taken = TryEnter(target, timeout, site);
    }

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(object target, int timeout, int site) =>
        IsModelled(target, timeout, site) ? Locks.Take(target, timeout, site) : Monitor.TryEnter(target, timeout);

    [Replaces(Name, "Exit")]
    public static void Exit(object target, int site)
    {
        if (IsModelled(target, 0, site))
            Locks.Release(target, site);
        else
            Monitor.Exit(target);
    }

    [Replaces(Name, "IsEntered")]
    public static bool IsEntered(object target, int site) =>
        IsModelled(target, 0, site) ? Locks.Depth(target) > 0 : Monitor.IsEntered(target);

    [Replaces(Name, "Wait")]
    public static bool Wait(object target, int site) => Wait(target, Timeout.Infinite, site);

    [Replaces(Name, "Wait")]
    public static bool Wait(object target, TimeSpan timeout, int site) => Wait(target, Locks.Milliseconds(timeout), site);

    [Replaces(Name, "Wait")]
    public static bool Wait(object target, TimeSpan timeout, bool exitContext, int site) => Wait(target, timeout, site);

    [Replaces(Name, "Wait")]
    public static bool Wait(object target, int timeout, bool exitContext, int site) => Wait(target, timeout, site);

    [Replaces(Name, "Wait")]
    public static bool Wait(object target, int timeout, int site)
    {
        Statics.Waits(blocks: true);
        if (!IsModelled(target, timeout, site))
            return Monitor.Wait(target, timeout);
        List<Thread> queue = WaitersOf(target);
        Thread self = Thread.CurrentThread;
        long deadline = Clocks.Deadline(timeout);
        long depth = Locks.Depth(target);
        queue.Add(self);
        for (int i = 0; i < depth; i++)
            Locks.Release(target, site);
        do
            Scheduler.Reach(Point.Probe, queue, 0, site);
        while (queue.Contains(self) && timeout != 0 && Scheduler.Park(queue, deadline, site));
        for (int i = 0; i < depth; i++)
            Locks.Take(target, Timeout.Infinite, site);
        return !queue.Remove(self);
    }

    [Replaces(Name, "Pulse")]
    public static void Pulse(object target, int site)
    {
        if (IsModelled(target, 0, site))
            Wake(WaitersOf(target), 1, site);
        else
            Monitor.Pulse(target);
    }

    [Replaces(Name, "PulseAll")]
    public static void PulseAll(object target, int site)
    {
        if (IsModelled(target, 0, site))
            Wake(WaitersOf(target), int.MaxValue, site);
        else
            Monitor.PulseAll(target);
    }

    // These four are for a method marked Synchronized.

    public static void EnterObject(object target, int site) => Enter(target, site);

    public static void ExitObject(object target, int site) => Exit(target, site);

    public static void EnterType(RuntimeTypeHandle type, int site) => Enter(Type.GetTypeFromHandle(type)!, site);

    public static void ExitType(RuntimeTypeHandle type, int site) => Exit(Type.GetTypeFromHandle(type)!, site);

    internal static void BeginSchedule() => Waiters.Clear();

    // The real method throws for bad arguments.
    private static bool IsModelled(object? target, int timeout, int site) =>
        Scheduler.Controls(site) && target != null && timeout >= Timeout.Infinite;

    private static List<Thread> WaitersOf(object target)
    {
        Locks.ThrowUnlessHeld(target);
        return Waiters.TryGetValue(target, out List<Thread>? queue) ? queue : Waiters[target] = [];
    }

    private static void Wake(List<Thread> queue, int most, int site)
    {
        if (queue.Count == 0)
            return;
        Scheduler.Reach(Point.Signal, queue, 0, site);
        queue.RemoveRange(0, Math.Min(most, queue.Count));
    }
}

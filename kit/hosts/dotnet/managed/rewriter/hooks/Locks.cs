using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Awaitcheck.Hooks;

#pragma warning disable CS9216 // A Lock is passed as an object only to name it.

/// <summary>Lock, in the same way as Monitor, and what the two share.</summary>
public static class Locks
{
    private const string Name = "System.Threading.Lock";

    [Replaces(Name, "Enter")]
    public static void Enter(Lock target, int site) => TryEnter(target, Timeout.Infinite, site);

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(Lock target, int site) => TryEnter(target, 0, site);

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(Lock target, TimeSpan timeout, int site) => TryEnter(target, Milliseconds(timeout), site);

    [Replaces(Name, "TryEnter")]
    public static bool TryEnter(Lock target, int timeout, int site) =>
        IsModelled(target, site) && timeout >= Timeout.Infinite ? Take(target, timeout, site) : target.TryEnter(timeout);

    [Replaces(Name, "Exit")]
    public static void Exit(Lock target, int site)
    {
        if (IsModelled(target, site))
            Release(target, site);
        else
            target.Exit();
    }

    [Replaces(Name, "get_IsHeldByCurrentThread")]
    public static bool IsHeld(Lock target, int site) =>
        IsModelled(target, site) ? Depth(target) > 0 : target.IsHeldByCurrentThread;

    [Replaces(Name, "EnterScope")]
    public static Lock.Scope EnterScope(Lock target, int site)
    {
        if (!IsModelled(target, site))
            return target.EnterScope();
        Take(target, Timeout.Infinite, site);
        Lock.Scope scope = default;
        Internals.LockOf(ref scope) = target;
        return scope;
    }

    [Replaces(Name + "/Scope", "Dispose")]
    public static void ExitScope(ref Lock.Scope scope, int site)
    {
        if (Scheduler.Controls(site) && Internals.LockOf(ref scope) is { } target)
        {
            scope = default;
            Release(target, site);
        }
        scope.Dispose();
    }

    // From .NET 11 on, the framework also waits on a Lock, through these internal methods.

    [Replaces(Name, "Wait")]
    public static bool Wait(Lock target, int timeout, int site) =>
        IsModelled(target, site) ? Monitors.Wait(target, timeout, site) : Wait(target, timeout);

    [Replaces(Name, "Pulse")]
    public static void Pulse(Lock target, int site)
    {
        if (IsModelled(target, site))
            Monitors.Pulse(target, site);
        else
            Pulse(target);
    }

    [Replaces(Name, "PulseAll")]
    public static void PulseAll(Lock target, int site)
    {
        if (IsModelled(target, site))
            Monitors.PulseAll(target, site);
        else
            PulseAll(target);
    }

    internal static int Milliseconds(TimeSpan timeout) => (int)timeout.TotalMilliseconds;

    internal static bool Take(object target, int timeout, int site)
    {
        if (timeout == Timeout.Infinite)
            return Scheduler.Reach(Point.Lock, target, 0, site) != 0;
        long deadline = Clocks.After(timeout);
        while (Scheduler.Reach(Point.TryLock, target, 0, site) == 0)
        {
            if (timeout == 0 || !Scheduler.Park(target, deadline, site))
                return false;
        }
        return true;
    }

    internal static void Release(object target, int site)
    {
        ThrowUnlessHeld(target);
        Scheduler.Reach(Point.Unlock, target, 0, site);
    }

    internal static long Depth(object target) => Scheduler.Reach(Point.LockDepth, target);

    internal static void ThrowUnlessHeld(object target)
    {
        if (Depth(target) == 0)
            throw new SynchronizationLockException();
    }

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    private static extern bool Wait(Lock target, int timeout);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    private static extern void Pulse(Lock target);

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    private static extern void PulseAll(Lock target);

    private static bool IsModelled(Lock? target, int site) => Scheduler.Controls(site) && target != null;
}

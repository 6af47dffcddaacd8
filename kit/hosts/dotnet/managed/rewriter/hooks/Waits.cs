using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck.Hooks;

/// <summary>Called before a call that could block, or that ends another thread's wait. The real
/// call always follows: the thread is held back until it cannot block.</summary>
public static class Waits
{
    [ThreadStatic]
    private static Stack<object?>? scopes;

    public static int Milliseconds(TimeSpan timeout) => (int)timeout.TotalMilliseconds;

    /// <summary>Of a Monitor or a Lock.</summary>
    public static void Enter(object? target, int timeout, int site)
    {
        if (target == null)
            return;
        if (timeout == Timeout.Infinite)
        {
            Scheduler.Before(Point.Lock, target, site);
            return;
        }
        while (!Scheduler.Before(Point.TryLock, target, site) && Park(target, timeout, site))
        {
        }
    }

    public static void Exit(object? target, int site)
    {
        if (target != null)
            Scheduler.Before(Point.Unlock, target, site);
    }

    public static void EnterScope(object? target, int timeout, int site)
    {
        Enter(target, timeout, site);
        (scopes ??= new()).Push(target);
    }

    public static void ExitScope(ref byte scope, int site)
    {
        // A Lock.Scope does not tell its lock, but scopes nest.
        if (!Unsafe.IsNullRef(ref scope) && scopes != null && scopes.TryPop(out object? target))
            Exit(target, site);
    }

    public static void EnterReadLock(ReaderWriterLockSlim target, int timeout, int site) =>
        EnterSharedLock(target, timeout, site, target.TryEnterReadLock, target.ExitReadLock);

    public static void EnterWriteLock(ReaderWriterLockSlim target, int timeout, int site) =>
        EnterSharedLock(target, timeout, site, target.TryEnterWriteLock, target.ExitWriteLock);

    public static void EnterUpgradeableLock(ReaderWriterLockSlim target, int timeout, int site) =>
        EnterSharedLock(target, timeout, site, target.TryEnterUpgradeableReadLock,
                        target.ExitUpgradeableReadLock);

    public static void ExitSharedLock(ReaderWriterLockSlim target, int site) =>
        Scheduler.Before(Point.Signal, target, site);

    // A SpinLock can be copied and overwritten, so only its own bytes know whether it is held.
    public static void EnterSpinLock(ref SpinLock target, int timeout, int site)
    {
        ref byte address = ref Unsafe.As<SpinLock, byte>(ref target);
        while (Scheduler.Before(Point.Probe, ref address, 1, site) && target.IsHeld &&
               timeout != 0 && Scheduler.Before(ParkFor(timeout), ref address, 1, site))
        {
        }
    }

    public static void ExitSpinLock(ref SpinLock target, int site) =>
        Scheduler.Before(Point.Signal, ref Unsafe.As<SpinLock, byte>(ref target), 1, site);

    public static void Pulse(object? target, int site) => Conditions.Pulse(target, all: false, site);

    public static void PulseAll(object? target, int site) => Conditions.Pulse(target, all: true, site);

    /// <summary>The framework can set an event or finish a task too, so these waits count as
    /// waits for it.</summary>
    public static void AwaitSignal(object? target, int timeout, int site)
    {
        Point probe = target is Task ? Point.FrameworkRead : Point.Probe;
        while (Scheduler.Before(probe, site) && !IsSignalled(target) && timeout != 0 &&
               Scheduler.Before(ParkFor(target is Task ? int.MaxValue : timeout), site))
        {
        }
    }

    public static void Signal(object? target, int site)
    {
        if (target != null)
            Scheduler.Before(Point.Signal, site);
    }

    internal static bool Park(object target, int timeout, int site) =>
        timeout != 0 && Scheduler.Before(ParkFor(timeout), target, site);

    private static Point ParkFor(int timeout) =>
        timeout == Timeout.Infinite ? Point.Park : Point.TimedPark;

    private static void EnterSharedLock(object target, int timeout, int site,
                                        Func<int, bool> tryEnter, Action exit)
    {
        while (Scheduler.Before(Point.Probe, target, site))
        {
            if (tryEnter(0))
                exit();
            else if (Park(target, timeout, site))
                continue;
            return;
        }
    }

    private static bool IsSignalled(object? target) => target switch
    {
        SemaphoreSlim semaphore => semaphore.CurrentCount > 0,
        ManualResetEventSlim flag => flag.IsSet,
        CountdownEvent countdown => countdown.IsSet,
        Task task => task.IsCompleted,
        WaitHandle handle => Peek(handle),
        _ => true,
    };

    // A wait that succeeds may consume the signal, so it is given back.
    private static bool Peek(WaitHandle handle)
    {
        if (!handle.WaitOne(0))
            return false;
        (handle as EventWaitHandle)?.Set();
        (handle as Semaphore)?.Release();
        (handle as Mutex)?.ReleaseMutex();
        return true;
    }
}

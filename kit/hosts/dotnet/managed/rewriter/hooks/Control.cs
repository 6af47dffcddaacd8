using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>What kit/hosts/dotnet/worker/baton calls. hooks.h there describes each member.</summary>
internal static unsafe class Control
{
    // Below the amount of large objects at which the runtime would collect by itself.
    private const long BytesBetweenCollections = 2 << 20;

    private static ExecutionContext? emptyContext;
    private static long nextCollection;

    [UnmanagedCallersOnly]
    public static void Describe(void** table)
    {
        *table++ = (delegate* unmanaged<void*, void>)&Attach;
        *table++ = (delegate* unmanaged<void*, void>)&HoldPool;
        *table++ = (delegate* unmanaged<void>)&AddPoolThread;
        *table++ = (delegate* unmanaged<int>)&Renew;
        *table++ = (delegate* unmanaged<void>)&ClearThread;
        *table++ = (delegate* unmanaged<int>)&QueuedWork;
        *table++ = (delegate* unmanaged<int>)&UsedTimer;
        *table = (delegate* unmanaged<int>)&UncontrolledSite;
    }

    [UnmanagedCallersOnly]
    private static void Attach(void* reach) =>
        Scheduler.Reach = (delegate* unmanaged<Point, void*, int, int, int, int>)reach;

    [UnmanagedCallersOnly]
    private static void HoldPool(void* awaitTurn) =>
        PoolHolder.Hold((delegate* unmanaged<void>)awaitTurn);

    [UnmanagedCallersOnly]
    private static void AddPoolThread() => PoolHolder.AddThread();

    [UnmanagedCallersOnly]
    private static int Renew()
    {
        // Objects are known by their addresses, so they should move between schedules only.
        if (GC.GetTotalAllocatedBytes() >= nextCollection)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            nextCollection = GC.GetTotalAllocatedBytes() + BytesBetweenCollections;
        }
        Statics.NextEpoch();
        return GC.CollectionCount(0);
    }

    [UnmanagedCallersOnly]
    private static void ClearThread()
    {
        // The first caller is a thread that has run nothing yet.
        ExecutionContext.Restore(emptyContext ??= ExecutionContext.Capture()!);
        SynchronizationContext.SetSynchronizationContext(null);
    }

    [UnmanagedCallersOnly]
    private static int QueuedWork() => (int)ThreadPool.PendingWorkItemCount;

    [UnmanagedCallersOnly]
    private static int UsedTimer() => Calls.HasStartedTimer || Timer.ActiveCount > 0 ? 1 : 0;

    [UnmanagedCallersOnly]
    private static int UncontrolledSite() => Calls.UncontrolledSite;
}

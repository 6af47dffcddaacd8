using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Awaitcheck.Hooks;

/// <summary>What kit/hosts/dotnet/worker/controller calls. hooks.h there describes each member.</summary>
internal static unsafe class Control
{
    // Below the amount of large objects at which the runtime would collect by itself.
    private const long BytesBetweenCollections = 2 << 20;

    private static long nextCollection;

    [UnmanagedCallersOnly]
    public static void Describe(void** table)
    {
        *table++ = (delegate* unmanaged<void*, void>)&Attach;
        *table++ = (delegate* unmanaged<int>)&BeginSetUp;
        *table++ = (delegate* unmanaged<void>)&EndSetUp;
        *table++ = (delegate* unmanaged<void>)&Restore;
        *table++ = (delegate* unmanaged<int, nuint, nuint, void>)&BecomeThread;
        *table++ = (delegate* unmanaged<int, void>)&SetScheduled;
        *table++ = (delegate* unmanaged<void>)&StartStandingWork;
        *table++ = (delegate* unmanaged<int, void>)&RunWork;
        *table++ = (delegate* unmanaged<int>)&Collections;
        *table = (delegate* unmanaged<void>)&ForgetExitedThreads;
    }

    [UnmanagedCallersOnly]
    private static void Attach(void* reach) =>
        Scheduler.Entry = (delegate* unmanaged<Point, void*, long, int, int, long>)reach;

    [UnmanagedCallersOnly]
    private static int BeginSetUp()
    {
        if (typeof(object).Assembly.GetType(Framework.Bridge) is not { } bridge)
            return 0;
        Threads.Become(0);
        // Each field is named after the token of the hook that it points to.
        foreach (FieldInfo field in bridge.GetFields())
        {
            int token = int.Parse(field.Name, CultureInfo.InvariantCulture);
            field.SetValue(null, typeof(Control).Module.ResolveMethod(token)!.MethodHandle.GetFunctionPointer());
        }
        Scheduler.IsExploring = true;
        Statics.Begin(typeof(Control).TypeHandle);
        return 1;
    }

    [UnmanagedCallersOnly]
    private static void EndSetUp()
    {
        Threads.RememberContexts();
        Statics.Leave();
    }

    [UnmanagedCallersOnly]
    private static void Restore()
    {
        // Objects are known by their addresses, so they should move between schedules only.
        if (GC.GetTotalAllocatedBytes() >= nextCollection)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            nextCollection = GC.GetTotalAllocatedBytes() + BytesBetweenCollections;
        }
        Snapshot.Restore();
        Calls.BeginSchedule();
        Monitors.BeginSchedule();
        Randomness.BeginSchedule();
        Threads.BeginSchedule();
        Timers.BeginSchedule();
        WaitHandles.BeginSchedule();
        Work.BeginSchedule();
    }

    [UnmanagedCallersOnly]
    private static void BecomeThread(int number, nuint stackBegin, nuint stackSize)
    {
        Accesses.SetStack(stackBegin, stackSize);
        Threads.Become(number);
    }

    [UnmanagedCallersOnly]
    private static void SetScheduled(int scheduled) => Scheduler.Mode = scheduled != 0 ? Mode.Scheduled : Mode.Free;

    [UnmanagedCallersOnly]
    private static void StartStandingWork() => Work.StartStanding();

    [UnmanagedCallersOnly]
    private static void RunWork(int id) => Work.Run(id);

    [UnmanagedCallersOnly]
    private static int Collections() => GC.CollectionCount(0);

    // The finalizer thread does that at the start of a round, and may be in the middle of one.
    [UnmanagedCallersOnly]
    private static void ForgetExitedThreads()
    {
        GC.WaitForPendingFinalizers();
        GC.WaitForPendingFinalizers();
    }
}

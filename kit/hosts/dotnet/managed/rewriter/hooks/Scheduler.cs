using System;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Awaitcheck.Scenarios")]

namespace Awaitcheck.Hooks;

/// <summary>Mirrors awc_point_kind in kit/hosts/dotnet/worker/controller/hooks.h.</summary>
internal enum Point
{
    Read,
    Write,
    Update,
    Written,
    Fence,
    Depend,
    DependEverywhere,
    DeferDependency,
    ResumeDependencies,
    Lock,
    TryLock,
    Unlock,
    LockDepth,
    Probe,
    Signal,
    Park,
    Yield,
    Sleep,
    Now,
    ReadClock,
    Spawn,
    SetTimer,
    CancelTimer,
    Unseen,
    UnseenRead,
    Collection,
    CollectionRead,
    Overlap,
    NativeCall,
    Call,
    Throw,
    Outside,
    Obstacle,
    SetUpBegins,
    SetUpEnds,
}

internal enum Mode
{
    /// <summary>Not a thread of the schedule, or inside a hook.</summary>
    Free,
    Scheduled,
    /// <summary>In a static constructor or an adapter's set-up, which take no steps.</summary>
    SettingUp,
}

/// <summary>The way from every hook to the scheduler, which is in C and decides everything.
/// </summary>
internal static unsafe class Scheduler
{
    public const long NoDeadline = long.MaxValue;

    /// <summary>For a hook inside the runtime: the place where the thread was last seen.</summary>
    public const int LatestSite = -1;

    [ThreadStatic]
    internal static Mode Mode;

    public static delegate* unmanaged<Point, void*, long, int, int, long> Entry { get; set; }

    /// <summary>False if the subject runs on real threads, where a hook may only pause.</summary>
    public static bool IsExploring { get; set; }

    public static long Reach(Point point, void* address, long number, int site) =>
        Entry(point, address, number, site, GC.CollectionCount(0));

    public static long Reach(Point point, long number = 0, int site = LatestSite) =>
        Reach(point, (void*)null, number, site);

    /// <summary>For an object as a whole. Its hash code names it even if it moves, and no address
    /// of a user's process has the top bit.</summary>
    public static long Reach(Point point, object target, long number = 0, int site = LatestSite) =>
        Reach(point, (void*)(long.MinValue | (uint)RuntimeHelpers.GetHashCode(target)), number, site);

    /// <summary>True on a thread of the schedule. Any other that runs the subject's code is reported.
    /// </summary>
    public static bool Controls(int site)
    {
        Mode mode = Mode;
        if (mode == Mode.Free && site < Framework.FirstSite && Entry != null)
            Reach(Point.Outside, 0, site);
        return mode == Mode.Scheduled;
    }

    /// <summary>Waits until `target` is signalled. False if the deadline came first.</summary>
    public static bool Park(object target, long deadline, int site = LatestSite) =>
        Reach(Point.Park, target, deadline, site) != 0;

    /// <summary>Starts the process again, for real threads. `reason` is a clause.</summary>
    public static void GiveUp(ReadOnlySpan<byte> reason)
    {
        fixed (byte* text = reason)
            Reach(Point.Obstacle, text, reason.Length, LatestSite);
    }
}

/// <summary>While one exists, the framework does for this thread what it always does.</summary>
internal readonly ref struct Unscheduled
{
    private readonly Mode before = Scheduler.Mode;

    public Unscheduled() => Scheduler.Mode = Mode.Free;

    public void Dispose() => Scheduler.Mode = before;
}

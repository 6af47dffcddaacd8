using System;
using System.Runtime.CompilerServices;

namespace Awaitcheck.Hooks;

/// <summary>Mirrors awc_point_kind in kit/hosts/dotnet/worker/baton/hooks.h.</summary>
internal enum Point
{
    Read,
    Write,
    Update,
    Updated,
    Lock,
    TryLock,
    Unlock,
    Probe,
    Signal,
    Park,
    TimedPark,
    Yield,
    Sleep,
    Clock,
    Framework,
    FrameworkRead,
    Overlap,
}

/// <summary>The way from every hook to the scheduler, which is in C and decides everything.
/// </summary>
internal static unsafe class Scheduler
{
    [ThreadStatic]
    private static int quiet;

    public static delegate* unmanaged<Point, void*, int, int, int, int> Reach { get; set; }

    /// <summary>Returns when this thread may take the step. False if it is not controlled,
    /// or if the step was an attempt that failed.</summary>
    // Inlined, this would let the JIT move an object to the stack in one tier and not in another.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Before(Point point, ref byte address, int size, int site)
    {
        var reach = Reach;
        if (reach == null || quiet > 0)
            return false;
        fixed (byte* pinned = &address)
            return reach(point, pinned, size, site, GC.CollectionCount(0)) != 0;
    }

    /// <summary>The same for what the framework shares, which has no known address.</summary>
    public static bool Before(Point point, int site) =>
        Before(point, ref Unsafe.NullRef<byte>(), 0, site);

    /// <summary>The same for an object as a whole. Its hash code names it even if it moves.
    /// </summary>
    public static bool Before(Point point, object target, int site) =>
        Before(point, ref Unsafe.NullRef<byte>(), RuntimeHelpers.GetHashCode(target), site);

    /// <summary>Runs `action` as one step.</summary>
    public static void Quietly(delegate*<void> action)
    {
        quiet++;
        try
        {
            action();
        }
        finally
        {
            quiet--;
        }
    }
}

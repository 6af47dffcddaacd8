using System;
using System.Diagnostics;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Virtual time: the clocks, sleeping and spinning.</summary>
public static class Clocks
{
    private const long Millisecond = 1_000_000;
    private const long SetUpTick = 10_000;
    private const int DefaultSleepThreshold = 20;
    private const int LongSpin = 4096;

    private static readonly DateTime Origin = new(2020, 1, 1, 0, 0, 0, DateTimeKind.Utc);

    // In nanoseconds, as the scheduler's time is. Set-up moves this on, and schedules start from it.
    private static long afterSetUp = 1_000_000 * Millisecond;

    [Intercepts("System.Environment", "get_TickCount64")]
    public static bool TickCount(out long result)
    {
        bool isVirtual = TryRead(out long now);
        result = now / Millisecond;
        return isVirtual;
    }

    [Intercepts("System.Diagnostics.Stopwatch", "GetTimestamp")]
    public static bool Timestamp(out long result)
    {
        bool isVirtual = TryRead(out long now);
        result = (long)(now * (Stopwatch.Frequency / 1e9));
        return isVirtual;
    }

    [Intercepts("System.DateTime", "get_UtcNow")]
    public static bool UtcNow(out DateTime result)
    {
        bool isVirtual = TryRead(out long now);
        result = Origin.AddTicks(now / TimeSpan.NanosecondsPerTick);
        return isVirtual;
    }

    [Intercepts("System.Threading.Thread", "Sleep")]
    public static bool Sleep(int milliseconds)
    {
        if (milliseconds < Timeout.Infinite)
            return false; // it throws
        if (milliseconds == 0 || Scheduler.Mode == Mode.Free)
            return Yield(out _);
        if (Scheduler.Mode == Mode.Scheduled)
        {
            Scheduler.Reach(Point.Sleep, Deadline(milliseconds));
            return true;
        }
        Statics.Waits(blocks: true);
        afterSetUp += Math.Max(milliseconds, 0) * Millisecond;
        return milliseconds > 0;
    }

    [Intercepts("System.Threading.Thread", "Yield")]
    public static bool Yield(out bool result)
    {
        if (result = Scheduler.Mode == Mode.Scheduled)
            Scheduler.Reach(Point.Yield);
        Statics.Waits(blocks: false);
        return result;
    }

    [Intercepts("System.Threading.Thread", "SpinWait")]
    public static bool Spin(int iterations) => Yield(out _);

    /// <summary>It would go on to sleep, which would hide that the thread only polls.</summary>
    [Intercepts("System.Threading.SpinWait", "SpinOnceCore")]
    public static bool SpinOnce(ref SpinWait spinner, int sleep1Threshold)
    {
        if (!Yield(out _))
            return false;
        Internals.CountOf(ref spinner)++;
        return true;
    }

    [Replaces("System.Threading.SpinWait", "SpinOnce")]
    public static void SpinAt(ref SpinWait spinner, int site) => SpinAt(ref spinner, DefaultSleepThreshold, site);

    /// <summary>The framework spins before it blocks only to save time, so one turn stands for all.
    /// </summary>
    [Replaces("System.Threading.SpinWait", "SpinOnce")]
    public static void SpinAt(ref SpinWait spinner, int sleep1Threshold, int site)
    {
        if (site >= Framework.FirstSite && Scheduler.Mode == Mode.Scheduled && spinner.Count == 0)
            Internals.CountOf(ref spinner) = LongSpin;
        spinner.SpinOnce(sleep1Threshold);
    }

    internal static long After(long milliseconds) => Scheduler.Reach(Point.Now) + milliseconds * Millisecond;

    internal static long Deadline(int timeout) => timeout == Timeout.Infinite ? Scheduler.NoDeadline : After(timeout);

    private static bool TryRead(out long now)
    {
        Mode mode = Scheduler.Mode;
        now = mode switch
        {
            Mode.Scheduled => afterSetUp + Scheduler.Reach(Point.ReadClock),
            Mode.SettingUp => afterSetUp += SetUpTick,
            _ => 0,
        };
        return mode != Mode.Free;
    }
}

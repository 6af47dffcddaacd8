using System;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Each replaces the method of System.Threading whose type and name it joins. Under the
/// scheduler no time passes: to spin or to sleep is to let the other threads run.</summary>
public static class StandIns
{
    // So many that the scheduler has let every other thread come to rest.
    private const int TriesOfATimeout = 300;

    public static bool ThreadYield(int site) => Yield(site) || Thread.Yield();

    public static void ThreadSleep(int milliseconds, int site)
    {
        if (milliseconds < 0 || !Scheduler.Before(milliseconds > 0 ? Point.Sleep : Point.Yield, site))
            Thread.Sleep(milliseconds);
    }

    public static void ThreadSleep(TimeSpan timeout, int site) =>
        ThreadSleep(Waits.Milliseconds(timeout), site);

    public static void ThreadSpinWait(int iterations, int site)
    {
        if (!Yield(site))
            Thread.SpinWait(iterations);
    }

    /// <summary>A pool for each processor is shared most when every thread is on the same one.
    /// </summary>
    public static int ThreadGetCurrentProcessorId(int site) =>
        Scheduler.Before(Point.FrameworkRead, site) ? 0 : Thread.GetCurrentProcessorId();

    public static void SpinWaitSpinOnce(ref SpinWait spinner, int site)
    {
        if (Yield(site))
            spinner.SpinOnce(sleep1Threshold: -1);
        else
            spinner.SpinOnce();
    }

    public static void SpinWaitSpinOnce(ref SpinWait spinner, int sleep1Threshold, int site) =>
        spinner.SpinOnce(Yield(site) ? -1 : sleep1Threshold);

    public static void SpinWaitSpinUntil(Func<bool> condition, int site) =>
        SpinWaitSpinUntil(condition, Timeout.Infinite, site);

    public static bool SpinWaitSpinUntil(Func<bool> condition, TimeSpan timeout, int site) =>
        SpinWaitSpinUntil(condition, Waits.Milliseconds(timeout), site);

    public static bool SpinWaitSpinUntil(Func<bool> condition, int milliseconds, int site)
    {
        for (int tries = 0; !condition(); tries++)
        {
            if (milliseconds > 0 && tries == TriesOfATimeout)
                return false;
            if (milliseconds == 0 || !Yield(site))
                return SpinWait.SpinUntil(condition, milliseconds);
        }
        return true;
    }

    public static bool MonitorWait(object target, int site) =>
        Conditions.Wait(target, Timeout.Infinite, site);

    public static bool MonitorWait(object target, int milliseconds, int site) =>
        Conditions.Wait(target, milliseconds, site);

    public static bool MonitorWait(object target, TimeSpan timeout, int site) =>
        Conditions.Wait(target, Waits.Milliseconds(timeout), site);

    private static bool Yield(int site) => Scheduler.Before(Point.Yield, site);
}

using System;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>Reports exceptions that turn up anywhere but at an await.</summary>
internal static unsafe class Strays
{
    // The runtime gives that thread a name only in the system, so Thread.Name cannot tell.
    [ThreadStatic]
    private static bool onFinalizerThread;

    public static void Listen()
    {
        FinalizerThreadMarker.Abandon();
        GC.Collect(0);
        GC.WaitForPendingFinalizers();
        ExceptionHandling.SetUnhandledExceptionHandler(error =>
        {
            Report(onFinalizerThread || Run.Current.Unread.WereReleased ? Route.Unobserved : Route.Unhandled, error);
            return true;
        });
        TaskScheduler.UnobservedTaskException += (_, details) => Report(Route.Unobserved, details.Exception);
    }

    public static void Report(Route route, Exception error)
    {
        Run run = Run.Current;
        if (onFinalizerThread)
        {
            run.ReportFromFinalizer(() => ReportTo(run, route, error));
        }
        else
        {
            ReportTo(run, route, error);
        }
    }

    private static void ReportTo(Run run, Route route, Exception error)
    {
        nint test = run.Test;
        if (test == 0 || IsLeftOver(run, error))
        {
            return;
        }
        if (route == Route.Unobserved && error is AggregateException { InnerException: { } inner } && run.Errors.CodeOf(error) == 0)
        {
            error = inner;
        }
        Outcome outcome = Errors.Describe(error);
        Native.Kit.StrayError(test, route, &outcome);
    }

    // Finalizers run when the collector chooses, so one speaks of this run only if it has this
    // run's error. Blaming the case that happens to be running would make verdicts random.
    private static bool IsLeftOver(Run run, Exception error) =>
        Errors.KitErrorIn(error) is { } ours ? !run.Errors.Owns(ours) : onFinalizerThread;

    private sealed class FinalizerThreadMarker
    {
        ~FinalizerThreadMarker() => onFinalizerThread = true;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Abandon() => GC.KeepAlive(new FinalizerThreadMarker());
    }
}

using System;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>Reports exceptions that turn up anywhere but at an await.</summary>
internal static unsafe class Strays
{
    public static void Listen()
    {
        ExceptionHandling.SetUnhandledExceptionHandler(error =>
        {
            Report(OnFinalizerThread || Run.Current.Unread.WereReleased ? Route.Unobserved : Route.Unhandled, error);
            return true;
        });
        TaskScheduler.UnobservedTaskException += (_, details) => Report(Route.Unobserved, details.Exception);
    }

    public static void Report(Route route, Exception error)
    {
        Run run = Run.Current;
        if (OnFinalizerThread)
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

    private static bool OnFinalizerThread => Thread.CurrentThread.Name == ".NET Finalizer";

    // Finalizers run when the collector chooses, so one speaks of this run only if it has this
    // run's error. Blaming the case that happens to be running would make verdicts random.
    private static bool IsLeftOver(Run run, Exception error) =>
        Errors.KitErrorIn(error) is { } ours ? !run.Errors.Owns(ours) : OnFinalizerThread;
}

// Uses Trace.cs and OtherThread.cs.
using System;
using System.Threading;
using System.Threading.Tasks.Sources;

internal static class Program
{
    private const int Reply = 42;

    private static ManualResetValueTaskSourceCore<int> request;
#if FIXED
    private static int claims;
#endif

    private static void Finish(Action complete)
    {
#if FIXED
        if (Interlocked.Increment(ref claims) > 1)
        {
            return;
        }
#endif
        complete();
    }

    private static void OnReply()
    {
        Console.WriteLine("the reply arrives");
        Finish(() => request.SetResult(Reply));
    }

    private static void OnTimer()
    {
        Console.WriteLine("the timer fires");
#if CHECKS_FIRST
        if (request.GetStatus(request.Version) != ValueTaskSourceStatus.Pending)
        {
            return;
        }
#endif
        OtherThread.MayRunHere();
        Finish(() => request.SetException(new TimeoutException()));
    }

    public static int Main()
    {
        OtherThread.Work = OnReply;
        try
        {
            OnTimer();
        }
        catch (InvalidOperationException)
        {
            return Outcome.Wrong("The request was completed twice, and SetException threw at the timer.");
        }
        return request.GetResult(request.Version) == Reply
            ? Outcome.Right("The reply won, and the time-out changed nothing.")
            : Outcome.Wrong("The reply was lost.");
    }
}

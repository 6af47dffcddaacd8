// Uses Trace.cs and OtherThread.cs.
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

internal sealed class Signal : INotifyCompletion
{
    private readonly object gate = new();
    private volatile bool fired;
    private Action? waiter;

    public bool IsCompleted => fired;

    public bool HasWaiter => waiter is not null;

    public Signal GetAwaiter() => this;

    public void Fire()
    {
        Console.WriteLine("the signal fires");
        Action? taken;
        lock (gate)
        {
            (fired, taken, waiter) = (true, waiter, null);
        }
        taken?.Invoke();
    }

    public void OnCompleted(Action continuation)
    {
#if CHECKS_AGAIN
        if (fired)
        {
            Task.Run(continuation);
            return;
        }
#endif
        OtherThread.MayRunHere();
#if FIXED
        lock (gate)
        {
            if (fired)
            {
                Task.Run(continuation);
                return;
            }
            waiter = continuation;
        }
#else
        waiter = continuation;
#endif
    }

    public void GetResult()
    {
    }
}

internal static class Program
{
    private static readonly Signal NextFrame = new();

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Test() => await NextFrame;

    public static int Main()
    {
        OtherThread.Work = NextFrame.Fire;
        Task testing = Test();
        if (NextFrame.HasWaiter)
        {
            return Outcome.Wrong("The signal has fired, and the method will never be resumed.");
        }
        return Outcome.HasFailed(testing) ? Outcome.Wrong("The method failed.") : Outcome.Right("The method was resumed.");
    }
}

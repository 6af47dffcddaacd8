// Uses Trace.cs and Cell.cs.
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

/// <summary>The wait for the first of two tokens.</summary>
internal sealed class Either(CancellationToken first, CancellationToken second) : INotifyCompletion
{
    private Action? waiter;

    public bool IsCompleted => first.IsCancellationRequested || second.IsCancellationRequested;

    public Either GetAwaiter() => this;

    public void OnCompleted(Action continuation)
    {
        waiter = continuation;
        first.Register(OnCancelled);
        second.Register(OnCancelled);
    }

    public void GetResult()
    {
    }

    private void OnCancelled()
    {
#if BROKEN
        waiter?.Invoke();
#else
        Interlocked.Exchange(ref waiter, null)?.Invoke();
#endif
    }
}

internal static class Program
{
    private static readonly Cell Flush = new();

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Serve(Either stop)
    {
        await stop;
        await Flush;
    }

    public static int Main()
    {
        using CancellationTokenSource own = new(), everything = new();
        Task serving = Serve(new Either(own.Token, everything.Token));

        Console.WriteLine("the caller's token is cancelled");
        own.Cancel();
        Console.WriteLine("the global token is cancelled");
        everything.Cancel();
        if (serving.IsCompleted)
        {
            return Outcome.Wrong("The method was resumed twice, and ended before its flush did.");
        }

        Console.WriteLine("the flush finishes");
        Flush.Complete(1);
        return serving.IsCompleted
            ? Outcome.Right("The method waited for its flush.")
            : Outcome.Wrong("The method never ended.");
    }
}

// Uses Trace.cs and OtherThread.cs.
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

/// <summary>It is used again as soon as it has been read.</summary>
internal sealed class Operation : INotifyCompletion
{
    private static readonly Action Mark = () => { };

    private int value;
    private Action? next;
#if BROKEN
    private volatile bool finished;
#endif

#if BROKEN
    public bool IsCompleted => finished;
#else
    public bool IsCompleted => Volatile.Read(ref next) == Mark;
#endif

    public Operation GetAwaiter() => this;

    public void Complete(int result)
    {
        Console.WriteLine($"the writer completes the operation with {result}");
        value = result;
#if BROKEN
        finished = true;
#endif
        OtherThread.MayRunHere();
        Interlocked.Exchange(ref next, Mark)?.Invoke();
    }

    public void OnCompleted(Action continuation)
    {
        if (Interlocked.CompareExchange(ref next, continuation, null) is not null)
        {
            Task.Run(continuation);
        }
    }

    public int GetResult()
    {
        Console.WriteLine($"the reader gets {value}");
        int result = value;
        (value, next) = (0, null);
#if BROKEN
        finished = false;
#endif
        return result;
    }
}

internal static class Program
{
    private static readonly Operation Reading = new();
    private static int first, second;

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Consume()
    {
        first = await Reading;
        second = await Reading;
    }

    public static int Main()
    {
        OtherThread.Work = () => _ = Consume();
        Reading.Complete(1);
        Reading.Complete(2);
        return (first, second) == (1, 2)
            ? Outcome.Right("Each read got its own value.")
            : Outcome.Wrong($"The second read returned {second}, before anything was written for it.");
    }
}

using System;
using System.Threading;
using System.Threading.Tasks;

/// <summary>A second thread that takes over at a marked line, so that a race goes the same way every time.</summary>
internal static class OtherThread
{
    private static readonly SemaphoreSlim Stopped = new(0);
    private static object? wanted;

    /// <summary>What it does when it takes over.</summary>
    public static Action? Work { get; set; }

    /// <summary>The first call runs the other thread until it has ended, or has to wait for a lock.</summary>
    public static void MayRunHere()
    {
        if (Work is not Action work)
        {
            return;
        }
        Work = null;
        Console.WriteLine("► another thread takes over");
        var thread = new Thread(() =>
        {
            work();
            Stopped.Release();
        })
        { IsBackground = true };
        thread.Start();
        Stopped.Wait();
        Console.WriteLine("► the first thread goes on");
    }

    /// <summary>For the other thread's lock statement: lets the first thread go on if that holds the lock.</summary>
    public static object Watched(object gate)
    {
        if (Monitor.TryEnter(gate))
        {
            Monitor.Exit(gate);
            return gate;
        }
        Console.WriteLine("the thread waits for the lock");
        wanted = gate;
        Stopped.Release();
        return gate;
    }

    /// <summary>Dispose, which waits for a callback that is running. A deadlock ends the program.</summary>
    public static void DisposeWatched(this CancellationTokenRegistration registration)
    {
        Console.WriteLine("the thread disposes of the registration");
        Task disposal = registration.DisposeAsync().AsTask();
        if (!disposal.IsCompleted && wanted is not null && Monitor.IsEntered(wanted))
        {
            Environment.Exit(Outcome.Wrong("Deadlock: the thread waits for the callback, which waits for its lock."));
        }
        disposal.Wait();
    }
}

// Uses Trace.cs and OtherThread.cs.
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

/// <summary>An event that is not set.</summary>
internal sealed class Event
{
    private readonly List<TaskCompletionSource> waiters = [];

    public Task WaitAsync(CancellationToken token)
    {
        var waiter = new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);
        CancellationTokenRegistration registration;
        lock (waiters)
        {
            Console.WriteLine("the thread takes the lock, and registers its callback");
            registration = token.Register(() => Withdraw(waiter, token));
            OtherThread.MayRunHere();
            if (!token.IsCancellationRequested)
            {
                waiters.Add(waiter);
                return waiter.Task;
            }
#if BROKEN
            registration.DisposeWatched(); // Dispose, inside the lock
#endif
        }
#if FIXED
        registration.DisposeWatched(); // Dispose, after the lock
#endif
        return Task.FromCanceled(token);
    }

    private void Withdraw(TaskCompletionSource waiter, CancellationToken token)
    {
        lock (OtherThread.Watched(waiters))
        {
            if (waiters.Remove(waiter))
            {
                waiter.SetCanceled(token);
            }
        }
    }
}

internal static class Program
{
    private static readonly CancellationTokenSource Patience = new();

    private static void GiveUp()
    {
        Console.WriteLine("the token is cancelled");
        Patience.Cancel();
    }

    public static int Main()
    {
        OtherThread.Work = GiveUp;
        return new Event().WaitAsync(Patience.Token).IsCanceled
            ? Outcome.Right("The wait was cancelled.")
            : Outcome.Wrong("The cancellation was lost.");
    }
}

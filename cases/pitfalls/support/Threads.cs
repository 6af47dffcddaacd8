// Threads that can block, and a way to know when none of them can go on.
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

internal static class Blocking
{
    private static readonly List<Task> Blockers = [];

    /// <summary>How many threads are waiting for a task that has not finished.</summary>
    public static int Threads
    {
        get
        {
            lock (Blockers)
            {
                return Blockers.FindAll(task => !task.IsCompleted).Count;
            }
        }
    }

    /// <summary>Task.Wait, but counted.</summary>
    public static void BlockOn(this Task task)
    {
        Console.WriteLine("the thread blocks on the task");
        lock (Blockers)
        {
            Blockers.Add(task);
        }
        task.Wait();
    }
}

internal sealed class UiThread : SynchronizationContext
{
    private readonly Queue<Action> work = new();
    private int unfinished;

    public UiThread() => new Thread(Loop) { IsBackground = true }.Start();

    public override void Post(SendOrPostCallback callback, object? state)
    {
        Interlocked.Increment(ref unfinished);
        lock (work)
        {
            work.Enqueue(() => callback(state));
            Monitor.Pulse(work);
        }
    }

    /// <summary>Waits until the thread is blocked or has nothing to do. Returns how much is still queued.</summary>
    public int WaitUntilIdle()
    {
        SpinWait.SpinUntil(() => Volatile.Read(ref unfinished) == 0 || Blocking.Threads == 1);
        lock (work)
        {
            return work.Count;
        }
    }

    private void Loop()
    {
        SetSynchronizationContext(this);
        while (true)
        {
            Action next;
            lock (work)
            {
                while (work.Count == 0)
                {
                    Monitor.Wait(work);
                }
                next = work.Dequeue();
            }
            next();
            Interlocked.Decrement(ref unfinished);
        }
    }
}

/// <summary>The runtime's own thread pool, at a limit that is quick to reach.</summary>
internal sealed class SmallPool
{
    private readonly int size;

    public SmallPool(int size)
    {
        this.size = size;
        if (!ThreadPool.SetMinThreads(1, 1) || !ThreadPool.SetMaxThreads(size, size) || !ThreadPool.SetMinThreads(size, 1))
        {
            throw new InvalidOperationException("The size of the thread pool cannot be set.");
        }
    }

    /// <summary>Waits until each thread is blocked or has nothing to do. Returns how much is still queued.</summary>
    public long WaitUntilIdle()
    {
        SpinWait.SpinUntil(() =>
        {
            int blocked = Blocking.Threads;
            bool nothingCanStart = blocked == size || ThreadPool.PendingWorkItemCount == 0;
            ThreadPool.GetAvailableThreads(out int available, out _);
            return nothingCanStart && size - available == blocked;
        });
        return ThreadPool.PendingWorkItemCount;
    }
}

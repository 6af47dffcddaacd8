using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Makes the real thread pool one more controlled thread. The pool is cut to one worker,
/// which waits for its turn inside this work item. When the turn comes the item goes to the back
/// of the queue, so that the worker runs what was queued and then waits again.</summary>
internal sealed unsafe class PoolHolder(delegate* unmanaged<void> awaitTurn) : IThreadPoolWorkItem
{
    private static int threads = 1;

    public static void Hold(delegate* unmanaged<void> awaitTurn)
    {
        ThreadPool.SetMinThreads(threads, threads);
        ThreadPool.SetMaxThreads(threads, threads);
        ThreadPool.UnsafeQueueUserWorkItem(new PoolHolder(awaitTurn), preferLocal: false);
    }

    public static void AddThread()
    {
        threads++;
        ThreadPool.SetMaxThreads(threads, threads);
        ThreadPool.SetMinThreads(threads, threads);
    }

    public void Execute()
    {
        awaitTurn();
        ThreadPool.UnsafeQueueUserWorkItem(this, preferLocal: false);
    }
}

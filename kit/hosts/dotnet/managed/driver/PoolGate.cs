using System;
using System.Threading;

namespace Awaitcheck;

/// <summary>
/// Keeps the thread pool, and so timers too, from running anything until the case next waits. An
/// awaitable that finishes by itself then does so at the same step in every run.
/// </summary>
internal sealed class PoolGate : IThreadPoolWorkItem
{
    private static readonly TimeSpan LongestHold = TimeSpan.FromSeconds(2);

    private static PoolGate? shut;
    private static volatile bool libraryWaitsForPool;

    private readonly object signal = new();
    private (int Workers, int Ports) least, most;
    private volatile bool entered;
    private bool opened;

    public static void Shut()
    {
        if (shut is not null || libraryWaitsForPool)
        {
            return;
        }
        using var own = new OwnAllocations();
        var gate = new PoolGate();
        ThreadPool.GetMinThreads(out gate.least.Workers, out gate.least.Ports);
        ThreadPool.GetMaxThreads(out gate.most.Workers, out gate.most.Ports);
        ThreadPool.SetMinThreads(1, 1);
        ThreadPool.SetMaxThreads(1, 1);
        ThreadPool.UnsafeQueueUserWorkItem(shut = gate, preferLocal: false);
        // A library may keep a thread of the pool for good.
        libraryWaitsForPool = !SpinWait.SpinUntil(() => gate.entered, LongestHold);
    }

    public static void Open()
    {
        if (Interlocked.Exchange(ref shut, null) is not { } gate)
        {
            return;
        }
        ThreadPool.SetMaxThreads(gate.most.Workers, gate.most.Ports);
        ThreadPool.SetMinThreads(gate.least.Workers, gate.least.Ports);
        lock (gate.signal)
        {
            gate.opened = true;
            Monitor.Pulse(gate.signal);
        }
    }

    public void Execute()
    {
        lock (signal)
        {
            entered = true;
            if (!opened && !Monitor.Wait(signal, LongestHold))
            {
                libraryWaitsForPool = true;
            }
        }
    }
}

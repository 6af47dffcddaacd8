using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>The calling thread's execution and synchronization contexts.</summary>
internal static class Contexts
{
    // Null removes the entry, so that a thread with no value has the default context.
    private static readonly AsyncLocal<object?> Local = new();

    private static ExecutionContext? usualExecution;

    [ThreadStatic]
    private static SynchronizationContext? usualSynchronization;

    public static long Value
    {
        get => Local.Value is long value ? value : 0;
        set
        {
            using var own = new OwnAllocations();
            Local.Value = value == 0 ? null : value;
        }
    }

    /// <summary>Makes what an adapter has set up on this thread the start of every case.</summary>
    public static void Remember()
    {
        usualExecution = ExecutionContext.Capture();
        usualSynchronization = SynchronizationContext.Current;
    }

    public static void Reset()
    {
        if (usualExecution is not null)
        {
            ExecutionContext.Restore(usualExecution);
        }
        SynchronizationContext.SetSynchronizationContext(usualSynchronization);
    }

    public static void Suppress(bool suppressed)
    {
        using var own = new OwnAllocations();
        if (suppressed)
        {
            _ = ExecutionContext.SuppressFlow();
        }
        else if (ExecutionContext.IsFlowSuppressed())
        {
            ExecutionContext.RestoreFlow();
        }
    }

    public static nint Swap(nint sync)
    {
        nint previous = (SynchronizationContext.Current as KitContext)?.Sync ?? 0;
        SynchronizationContext.SetSynchronizationContext(sync == 0 ? usualSynchronization : KitContext.For(sync));
        return previous;
    }
}

/// <summary>An awc_sync, as .NET sees it.</summary>
internal sealed unsafe class KitContext(Run run, nint sync) : SynchronizationContext
{
    /// <summary>The awc_sync, or 0 once its run has ended.</summary>
    public nint Sync => run.Test == 0 ? 0 : sync;

    /// <summary>Awaiters compare contexts by reference, so one awc_sync is one object.</summary>
    public static KitContext For(nint sync)
    {
        using var own = new OwnAllocations();
        Run run = Run.Current;
        lock (run.Contexts)
        {
            foreach (KitContext known in run.Contexts)
            {
                if (known.Sync == sync)
                {
                    return known;
                }
            }
            run.Contexts.Add(new KitContext(run, sync));
            return run.Contexts[^1];
        }
    }

    public override void Post(SendOrPostCallback d, object? state)
    {
        if (Sync != 0)
        {
            Native.Kit.SyncPost(sync, Continuations.Posted(Bind(d, state)));
        }
    }

    public override void OperationStarted()
    {
        if (Sync != 0)
        {
            Native.Kit.SyncOperationStarted(sync);
        }
    }

    public override void OperationCompleted()
    {
        if (Sync != 0)
        {
            Native.Kit.SyncOperationCompleted(sync);
        }
    }

    public override SynchronizationContext CreateCopy() => this;

    private static Action Bind(SendOrPostCallback callback, object? state)
    {
        using var own = new OwnAllocations();
        return new Work(callback, state).Invoke;
    }

    private sealed class Work(SendOrPostCallback callback, object? state)
    {
        public void Invoke() => callback(state);
    }
}

/// <summary>A scheduler that posts every task to an awc_sync.</summary>
internal sealed class KitScheduler(KitContext context, Task? first) : TaskScheduler
{
    public static void RunIn(nint sync, Continuation work)
    {
        var task = new Task(() => work.Invoke());
        task.RunSynchronously(new KitScheduler(KitContext.For(sync), task));
    }

    protected override void QueueTask(Task task) => context.Post(_ => TryExecuteTask(task), null);

    protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
        task == first && TryExecuteTask(task);

    protected override IEnumerable<Task> GetScheduledTasks() => [];
}

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Roles;

public abstract class Permits(int count) : Waiters<bool>
{
    protected int Free { get; set; } = count;

    public virtual void Release()
    {
        TaskCompletionSource<bool>? waiter;
        lock (Gate)
        {
            waiter = Next();
            Free += waiter is null ? 1 : 0;
        }
        waiter?.TrySetResult(true);
    }

    protected virtual Task<bool> Acquire(CancellationToken token)
    {
        TaskCompletionSource<bool> waiter;
        lock (Gate)
        {
            if (Free > 0)
            {
                Free--;
                return Task.FromResult(true);
            }
            waiter = Join();
        }
        return Watch(waiter, token);
    }
}

public abstract class PlainSemaphore(int count) : Permits(count)
{
    public Task WaitAsync() => Acquire(CancellationToken.None);
}

public abstract class CancellableLock() : Permits(1)
{
    public Task LockAsync(CancellationToken token) => Acquire(token);
}

public sealed class SoundSemaphore(int count) : Permits(count)
{
    public Task WaitAsync(CancellationToken token) => Acquire(token);

    public async Task<bool> WaitAsync(TimeSpan timeout)
    {
        using var timer = new CancellationTokenSource(timeout);
        Task<bool> wait = Acquire(timer.Token);
        await ((Task)wait).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        return wait.IsCompletedSuccessfully;
    }
}

public sealed class LastComeSemaphore(int count) : PlainSemaphore(count)
{
    protected override TaskCompletionSource<bool>? Next()
    {
        TaskCompletionSource<bool>? last = Waiting.Count == 0 ? null : Waiting[^1];
        Waiting.Remove(last!);
        return last;
    }
}

public sealed class DoublesPermitSemaphore(int count) : PlainSemaphore(count)
{
    public override void Release()
    {
        lock (Gate)
        {
            Free++;
            Next()?.SetResult(true);
        }
    }
}

public sealed class CountsOutsideLockSemaphore(int count) : PlainSemaphore(count)
{
    public override void Release()
    {
        TaskCompletionSource<bool>? waiter;
        lock (Gate)
        {
            waiter = Next();
        }
        Free += waiter is null ? 1 : 0;
        waiter?.SetResult(true);
    }
}

public sealed class CancelledWaiterStaysLock : CancellableLock
{
    protected override void Leave(TaskCompletionSource<bool> waiter) => waiter.TrySetCanceled();
}

public sealed class CancelsAfterUnlockingLock : CancellableLock
{
    protected override void Leave(TaskCompletionSource<bool> waiter)
    {
        lock (Gate)
        {
            Waiting.Remove(waiter);
        }
        waiter.TrySetCanceled();
    }
}

public sealed class DisposesUnderLock : CancellableLock
{
    protected override Task<bool> Watch(TaskCompletionSource<bool> waiter, CancellationToken token)
    {
        CancellationTokenRegistration registration = token.Register(() => Leave(waiter));
        lock (Gate)
        {
            if (token.IsCancellationRequested)
            {
                registration.Dispose();
            }
        }
        registration.Dispose();
        return base.Watch(waiter, token);
    }
}

public sealed class KeepsRegistrationLock : CancellableLock
{
    protected override Task<bool> Watch(TaskCompletionSource<bool> waiter, CancellationToken token)
    {
        token.Register(() => Leave(waiter));
        return waiter.Task;
    }
}

public sealed class TimedOutWaiterStaysLock() : Permits(1)
{
    public Task WaitAsync() => Acquire(CancellationToken.None);

    public Task WaitAsync(TimeSpan timeout) => Acquire(CancellationToken.None).WaitAsync(timeout);
}

/// <summary>Its wait is a source's, which has no guard for the stack as a Task has.</summary>
public sealed class InlineLock
{
    private readonly Queue<InlineSource> waiting = new();
    private bool taken;

    public ValueTask LockAsync()
    {
        lock (waiting)
        {
            if (!taken)
            {
                taken = true;
                return default;
            }
            var waiter = new InlineSource();
            waiting.Enqueue(waiter);
            return new ValueTask(waiter, 0);
        }
    }

    public void Release()
    {
        InlineSource? next;
        lock (waiting)
        {
            taken = waiting.TryDequeue(out next);
        }
        next?.Grant();
    }

    private sealed class InlineSource : IValueTaskSource
    {
        private ManualResetValueTaskSourceCore<bool> core;

        public void Grant() => core.SetResult(true);

        public void GetResult(short token) => core.GetResult(token);

        public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

        public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags) =>
            core.OnCompleted(continuation, state, token, flags);
    }
}

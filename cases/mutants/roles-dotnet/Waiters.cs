using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Roles;

/// <summary>A correct list of waits. A wait that leaves the list is ended by whoever took it out.</summary>
public abstract class Waiters<T>
{
    protected object Gate { get; } = new();

    protected List<TaskCompletionSource<T>> Waiting { get; } = [];

    protected virtual TaskCreationOptions Options => TaskCreationOptions.RunContinuationsAsynchronously;

    /// <summary>Call it under the lock.</summary>
    protected TaskCompletionSource<T> Join()
    {
        var waiter = new TaskCompletionSource<T>(Options);
        Waiting.Add(waiter);
        return waiter;
    }

    /// <summary>Call it under the lock.</summary>
    protected virtual TaskCompletionSource<T>? Next()
    {
        TaskCompletionSource<T>? first = Waiting.Count == 0 ? null : Waiting[0];
        Waiting.Remove(first!);
        return first;
    }

    protected virtual Task<T> Watch(TaskCompletionSource<T> waiter, CancellationToken token) =>
        token.CanBeCanceled ? WatchToken(waiter, token) : waiter.Task;

    protected virtual void Leave(TaskCompletionSource<T> waiter)
    {
        lock (Gate)
        {
            if (!Waiting.Remove(waiter))
            {
                return;
            }
        }
        waiter.SetCanceled();
    }

    private async Task<T> WatchToken(TaskCompletionSource<T> waiter, CancellationToken token)
    {
        using CancellationTokenRegistration registration = token.Register(() => Leave(waiter));
        return await waiter.Task.ConfigureAwait(false);
    }
}

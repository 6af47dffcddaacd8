using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Roles;

public abstract class Mailbox<T> : Waiters<T>
{
    protected Queue<T> Items { get; } = new();

    protected bool IsComplete { get; set; }

    public virtual bool TryAdd(T item)
    {
        lock (Gate)
        {
            if (!IsComplete)
            {
                Deliver(item);
            }
            return !IsComplete;
        }
    }

    public virtual Task<T> TakeAsync()
    {
        lock (Gate)
        {
            return Items.TryDequeue(out T? item) ? Task.FromResult(item) : IsComplete ? Task.FromException<T>(new InvalidOperationException()) : Join().Task;
        }
    }

    public virtual void Complete()
    {
        lock (Gate)
        {
            IsComplete = true;
            while (Next() is { } waiter)
            {
                waiter.SetException(new InvalidOperationException());
            }
        }
    }

    protected void Deliver(T item)
    {
        if (Next() is { } waiter)
        {
            waiter.SetResult(item);
        }
        else
        {
            Items.Enqueue(item);
        }
    }
}

public sealed class SoundMailbox<T> : Mailbox<T>;

public sealed class CompletionWakesOneMailbox<T> : Mailbox<T>
{
    public override void Complete()
    {
        lock (Gate)
        {
            IsComplete = true;
            Next()?.SetException(new InvalidOperationException());
        }
    }
}

public sealed class JoinsLateMailbox<T> : Mailbox<T>
{
    public override Task<T> TakeAsync()
    {
        lock (Gate)
        {
            if (Items.Count > 0 || IsComplete)
            {
                return base.TakeAsync();
            }
        }
        lock (Gate)
        {
            return Join().Task;
        }
    }
}

/// <summary>A second reader replaces the first, which a claim or a name allows.</summary>
public abstract class OneReader<T> : Mailbox<T>
{
    public override Task<T> TakeAsync()
    {
        lock (Gate)
        {
            Waiting.Clear();
            return base.TakeAsync();
        }
    }
}

public sealed class OneReaderMailbox<T> : OneReader<T>;

public sealed class SingleConsumerMailbox<T> : OneReader<T>;

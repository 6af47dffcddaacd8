using System.Threading.Tasks;

namespace Roles;

public abstract class ManualEvent : Waiters<bool>
{
    protected bool IsSet { get; set; }

    public virtual Task WaitAsync()
    {
        lock (Gate)
        {
            return IsSet ? Task.CompletedTask : Join().Task;
        }
    }

    public virtual void Set()
    {
        TaskCompletionSource<bool>[] released;
        lock (Gate)
        {
            IsSet = true;
            released = [.. Waiting];
            Waiting.Clear();
        }
        foreach (TaskCompletionSource<bool> waiter in released)
        {
            waiter.SetResult(true);
        }
    }

    public virtual void Reset()
    {
        lock (Gate)
        {
            IsSet = false;
        }
    }
}

public sealed class SoundEvent : ManualEvent;

public sealed class ResetStrandsEvent : ManualEvent
{
    public override void Reset()
    {
        lock (Gate)
        {
            IsSet = false;
            Waiting.Clear();
        }
    }
}

public sealed class ChecksEarlyEvent : ManualEvent
{
    public override Task WaitAsync()
    {
        if (IsSet)
        {
            return Task.CompletedTask;
        }
        lock (Gate)
        {
            return Join().Task;
        }
    }
}

public sealed class ClearsAfterWakingEvent : ManualEvent
{
    protected override TaskCreationOptions Options => TaskCreationOptions.None;

    public override void Set()
    {
        lock (Gate)
        {
            IsSet = true;
            foreach (TaskCompletionSource<bool> waiter in Waiting.ToArray())
            {
                waiter.TrySetResult(true);
            }
            Waiting.Clear();
        }
    }
}

public sealed class SoundAutoEvent : ManualEvent
{
    public override Task WaitAsync()
    {
        lock (Gate)
        {
            (bool wasSet, IsSet) = (IsSet, false);
            return wasSet ? Task.CompletedTask : Join().Task;
        }
    }

    public override void Set()
    {
        TaskCompletionSource<bool>? waiter;
        lock (Gate)
        {
            waiter = Next();
            IsSet = waiter is null;
        }
        waiter?.SetResult(true);
    }
}

/// <summary>Declared as an event, which its Open does not bear out.</summary>
public sealed class DeafEvent
{
    private readonly TaskCompletionSource opened = new();

    public int Signals { get; private set; }

    public Task Passage() => opened.Task;

    public void Open() => Signals++;
}

using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Roles;

/// <summary>A correct enumerator that runs its producer one item at a time. Each mutant overrides one step.</summary>
public abstract class Generator<T>(Func<Func<T, Task>, Task> produce) : IAsyncEnumerator<T>
{
    public T Current { get; protected set; } = default!;

    protected TaskCompletionSource<bool> Step { get; set; } = new();

    protected TaskCompletionSource? Resumption { get; set; }

    protected bool HasEnded { get; set; }

    public virtual ValueTask<bool> MoveNextAsync()
    {
        if (HasEnded)
        {
            return new(false);
        }
        TaskCompletionSource<bool> step = Step = new();
        if (Resumption is null)
        {
            _ = Run();
        }
        else
        {
            Resumption.SetResult();
        }
        return new(step.Task);
    }

    public ValueTask DisposeAsync()
    {
        Stop();
        GC.SuppressFinalize(this);
        return default;
    }

    protected virtual void Stop()
    {
        HasEnded = true;
        Resumption?.TrySetCanceled();
    }

    protected virtual Task Yield(T item)
    {
        TaskCompletionSource resumption = Resumption = new();
        Current = item;
        Step.SetResult(true);
        return resumption.Task;
    }

    protected virtual void Fail(Exception error) => Step.TrySetException(error);

    private async Task Run()
    {
        try
        {
            await produce(Yield).ConfigureAwait(false);
            HasEnded = true;
            Step.TrySetResult(false);
        }
        catch (Exception error)
        {
            HasEnded = true;
            Fail(error);
        }
    }
}

public sealed class SoundGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce);

public sealed class SwallowingGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce)
{
    protected override void Fail(Exception error) => Step.TrySetResult(false);
}

public sealed class RestartingGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce)
{
    protected override void Stop()
    {
        base.Stop();
        (HasEnded, Resumption) = (false, null);
    }
}

public sealed class FailsForEverGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce)
{
    public override ValueTask<bool> MoveNextAsync() => HasEnded && Step.Task.IsFaulted ? new(Step.Task) : base.MoveNextAsync();
}

public sealed class AbandoningGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce)
{
    protected override void Stop() => HasEnded = true;
}

public sealed class PublishesLateGenerator<T>(Func<Func<T, Task>, Task> produce) : Generator<T>(produce)
{
    // It does not expect the consumer to ask for the next item before this has returned.
    protected override Task Yield(T item)
    {
        _ = base.Yield(item);
        return Resumption!.Task.IsCompleted ? new TaskCompletionSource().Task : Resumption.Task;
    }
}

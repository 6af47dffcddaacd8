using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Roles;

public readonly struct Rethrowing(Task task)
{
    public ConfiguredTaskAwaitable.ConfiguredTaskAwaiter GetAwaiter() => task.ConfigureAwait(true).GetAwaiter();
}

public readonly struct Suppressing(Task task)
{
    public ConfiguredTaskAwaitable.ConfiguredTaskAwaiter GetAwaiter() =>
        task.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing | ConfigureAwaitOptions.ContinueOnCapturedContext).GetAwaiter();
}

public readonly struct Aggregating(Task task) : INotifyCompletion
{
    public bool IsCompleted => task.IsCompleted;

    public Aggregating GetAwaiter() => this;

    public void GetResult() => task.Wait();

    public void OnCompleted(Action continuation) => task.GetAwaiter().OnCompleted(continuation);
}

public readonly struct OnlyOnSuccess(Task task) : INotifyCompletion
{
    public bool IsCompleted => task.IsCompleted;

    public OnlyOnSuccess GetAwaiter() => this;

    public void GetResult() => task.GetAwaiter().GetResult();

    public void OnCompleted(Action continuation)
    {
        Task awaited = task;
        task.GetAwaiter().OnCompleted(() => (awaited.IsCompletedSuccessfully ? continuation : null)?.Invoke());
    }
}

public abstract class ContextSwitch : INotifyCompletion
{
    public bool IsCompleted => SynchronizationContext.Current == Destination;

    protected abstract SynchronizationContext Destination { get; }

    public ContextSwitch GetAwaiter() => this;

    public void GetResult() => GC.KeepAlive(this);

    public void OnCompleted(Action continuation) => Destination.Post(_ => continuation(), null);
}

public sealed class SoundSwitch(SynchronizationContext context) : ContextSwitch
{
    protected override SynchronizationContext Destination => context;
}

public sealed class StrayingSwitch(SynchronizationContext context) : ContextSwitch
{
    protected override SynchronizationContext Destination { get; } = context.GetType() == typeof(SynchronizationContext) ? context : new();
}

using System;
using System.Runtime.CompilerServices;

namespace Awaitcheck;

/// <summary>
/// The task of one call. Generated code supplies what the compiler binds by pattern. A member that
/// it leaves out belongs to a feature that the subject does not have.
/// </summary>
public abstract class Handle
{
    private Action<long>? succeed;
    private Action<Exception>? fail;

    protected Call Call { get; private set; } = null!;

    /// <summary>What TryFinishSource and ResetSource act on, until the task is dropped.</summary>
    protected object? Source { get; set; }

    /// <summary>Whether the task has been read, or handed to what will read or keep it.</summary>
    internal bool IsRead { get; set; }

    internal abstract Type TaskType { get; }

    internal abstract object? BoxedTask { get; }

    public virtual bool IsCompleted() => throw new NotSupportedException();

    public virtual void OnCompleted(Action continuation) => throw new NotSupportedException();

    public virtual void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);

    public virtual Outcome Read(bool rethrows) => throw new NotSupportedException();

    public virtual Status GetStatus() => throw new NotSupportedException();

    public virtual void Consume(int way) => throw new NotSupportedException();

    public virtual void MakeSource() => throw new NotSupportedException();

    public virtual bool TryFinishSource(long number, Exception? error) => throw new NotSupportedException();

    /// <summary>False if it has no Reset, and has not reset itself.</summary>
    public virtual bool ResetSource() => throw new NotSupportedException();

    public async System.Threading.Tasks.Task<Outcome> AsTask() => await new HandleProbe(this);

    internal abstract void Drop();

    internal abstract void CopyTo(Handle other);

    /// <summary>Makes a handle of this type from one that has never been used.</summary>
    internal Handle CopyFor(Call call)
    {
        var handle = (Handle)MemberwiseClone();
        handle.Call = call;
        return handle;
    }

    internal void FinishSource(long number, Exception? error)
    {
        (Action<long>? onResult, Action<Exception>? onError) = (succeed, fail);
        (succeed, fail) = (null, null);
        if (error is null)
        {
            onResult?.Invoke(number);
        }
        else
        {
            onError?.Invoke(error);
        }
    }

    internal bool ResetSourceFor(Handle next)
    {
        if (!ResetSource())
        {
            return false;
        }
        next.Source = Source;
        next.MakeSource();
        return true;
    }

    protected void KeepSource(Action<long>? onResult, Action<Exception>? onError) => (succeed, fail) = (onResult, onError);
}

public abstract class Handle<TTask> : Handle
{
    private TTask task = default!;

    /// <summary>A variable, as in compiled code, so that GetAwaiter may write to a struct.</summary>
    public ref TTask Task => ref task;

    internal override Type TaskType => typeof(TTask);

    internal override object? BoxedTask => task;

    internal override void Drop() => (task, Source) = (default!, null);

    internal override void CopyTo(Handle other) => ((Handle<TTask>)other).task = task;
}

/// <summary>Awaiting this is awaiting the task: the builder gets the task's own awaiter.</summary>
public abstract class Handle<TTask, TAwaiter> : Handle<TTask>
    where TAwaiter : INotifyCompletion
{
    private TAwaiter awaiter = default!;
    private bool fetched;

    protected ref TAwaiter Awaiter
    {
        get
        {
            if (!fetched)
            {
                awaiter = FetchAwaiter();
                fetched = true;
            }
            return ref awaiter;
        }
    }

    public TAwaiter GetAwaiter()
    {
        IsRead = true;
        return fetched ? awaiter : FetchAwaiter();
    }

    public override void OnCompleted(Action continuation)
    {
        TAwaiter copy = Awaiter;
        copy.OnCompleted(continuation);
    }

    internal override void Drop()
    {
        base.Drop();
        awaiter = default!;
    }

    protected abstract TAwaiter FetchAwaiter();
}

public abstract class CriticalHandle<TTask, TAwaiter> : Handle<TTask, TAwaiter>
    where TAwaiter : ICriticalNotifyCompletion
{
    public override void UnsafeOnCompleted(Action continuation)
    {
        TAwaiter copy = Awaiter;
        copy.UnsafeOnCompleted(continuation);
    }
}

/// <summary>The generated async methods of one task type. Each keeps its task in the call's handle.</summary>
public abstract class Methods
{
    public abstract void CallSmall(Call current);

    public abstract void CallLarge(Call current);

    public abstract void CallWatched(Call current);

    /// <summary>The call as a delegate, for an adapter that wraps it.</summary>
    protected static Func<TTask> Deferred<TTask>(Call current, Func<Call, TTask> method)
    {
        using var own = new OwnAllocations();
        return new DeferredCall<TTask>(current, method).Invoke;
    }

    private sealed class DeferredCall<TTask>(Call call, Func<Call, TTask> method)
    {
        public TTask Invoke() => method(call);
    }
}

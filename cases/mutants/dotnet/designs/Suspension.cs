namespace Mutants;

internal sealed class StartsTwice<T> : Promise<T>
{
    public override void Start<TMachine>(ref TMachine machine)
    {
        TMachine copy = machine;
        base.Start(ref copy);
        base.Start(ref machine);
    }
}

/// <summary>Its Await methods are empty, and its task takes the method for finished.</summary>
internal sealed class NeverSuspends<T> : Promise<T>
{
    public override void Await<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine) => Complete();

    public override void AwaitUnsafe<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine) => Complete();
}

internal sealed class IgnoresPlainAwaiters<T> : Promise<T>
{
    public override void Await<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine) { }
}

internal sealed class TestsAwaiterAtRunTime<T> : Promise<T>
{
    public override void Await<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
    {
        if (!typeof(TAwaiter).IsValueType && awaiter is ICriticalNotifyCompletion critical)
        {
            AwaitUnsafe(ref critical, ref machine);
        }
        else
        {
            base.Await(ref awaiter, ref machine);
        }
    }
}

/// <summary>Its short cut for the platform's awaiters is a stub.</summary>
internal sealed class DropsValueTasks<T> : Promise<T>
{
    public override void AwaitUnsafe<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
    {
        if (typeof(TAwaiter) != typeof(ValueTaskAwaiter))
        {
            base.AwaitUnsafe(ref awaiter, ref machine);
        }
    }
}

internal sealed class DropsYields<T> : Promise<T>
{
    public override void AwaitUnsafe<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
    {
        if (awaiter is not YieldAwaitable.YieldAwaiter)
        {
            base.AwaitUnsafe(ref awaiter, ref machine);
        }
    }
}

internal sealed class DropsObjectAwaiters<T> : Promise<T>
{
    public override void AwaitUnsafe<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
    {
        if (typeof(TAwaiter).IsValueType)
        {
            base.AwaitUnsafe(ref awaiter, ref machine);
        }
    }
}

internal sealed class BoxesAfterSubscribing<T> : Promise<T>
{
    private Action? resume;

    public override void AwaitUnsafe<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
    {
        Context = CaptureContext();
        awaiter.UnsafeOnCompleted(resume ??= Resume);
        Machine ??= machine;
    }
}

internal sealed class ResumesCopyFromStart<T> : Promise<T>
{
    public override void Start<TMachine>(ref TMachine machine)
    {
        Machine = machine;
        base.Start(ref machine);
    }
}

internal sealed class NestsContinuations<T> : Promise<T>
{
    private Action? latest;

    protected override Action Suspend<TMachine>(ref TMachine machine)
    {
        Action resume = base.Suspend(ref machine);
        Action inner = latest ?? resume;
        return latest = () =>
        {
            inner();
            GC.KeepAlive(this);
        };
    }
}

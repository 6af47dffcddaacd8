// A task type over the pooling builder. Each project of the solution has a copy.
using System.Runtime.CompilerServices;

namespace Sample;

[AsyncMethodBuilder(typeof(WorkBuilder<>))]
public readonly struct Work<T>(ValueTask<T> task)
{
    public ValueTaskAwaiter<T> GetAwaiter() => task.GetAwaiter();
}

public struct WorkBuilder<T>
{
    private PoolingAsyncValueTaskMethodBuilder<T> inner;

    public Work<T> Task => new(inner.Task);

    public static WorkBuilder<T> Create() => default;

    public void Start<TMachine>(ref TMachine machine) where TMachine : IAsyncStateMachine => inner.Start(ref machine);

    public void SetStateMachine(IAsyncStateMachine machine) => inner.SetStateMachine(machine);

    public void SetResult(T result) => inner.SetResult(result);

    public void SetException(Exception error) => inner.SetException(error);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion where TMachine : IAsyncStateMachine => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
}

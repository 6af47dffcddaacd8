// GetResult gives a wrapper, and SetResult leaves the result out of it.
namespace WrapsDefaultResult;

[AsyncMethodBuilder(typeof(JobBuilder<>))]
public sealed class Job<T>(Task<Mutants.Attempt<T>> task)
{
    public JobAwaiter<T> GetAwaiter() => new(task.GetAwaiter());
}

public readonly struct JobAwaiter<T>(TaskAwaiter<Mutants.Attempt<T>> inner) : ICriticalNotifyCompletion
{
    public bool IsCompleted => inner.IsCompleted;

    public Mutants.Attempt<T> GetResult() => inner.GetResult();

    public void OnCompleted(Action continuation) => inner.OnCompleted(continuation);

    public void UnsafeOnCompleted(Action continuation) => inner.UnsafeOnCompleted(continuation);
}

public struct JobBuilder<T>
{
    private AsyncTaskMethodBuilder<Mutants.Attempt<T>> inner;

    public Job<T> Task => new(inner.Task);

    public static JobBuilder<T> Create() => new();

    public void Start<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine => inner.Start(ref machine);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion
        where TMachine : IAsyncStateMachine => inner.AwaitOnCompleted(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion
        where TMachine : IAsyncStateMachine => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);

    public void SetException(Exception error) => inner.SetException(error);

    public void SetResult(T result) => inner.SetResult(default);

    public void SetStateMachine(IAsyncStateMachine boxed) => inner.SetStateMachine(boxed);
}

// Correct. The task type is an interface, and GetAwaiter is an extension method.
namespace InterfaceWithExtension;

[AsyncMethodBuilder(typeof(JobBuilder<>))]
public interface IJob<T>
{
    Task<T> Task { get; }
}

internal sealed record Job<T>(Task<T> Task) : IJob<T>;

public static class Jobs
{
    public static Wrapper.JobAwaiter<T> GetAwaiter<T>(this IJob<T> job) => new(job.Task.GetAwaiter());
}

public struct JobBuilder<T>
{
    private AsyncTaskMethodBuilder<T> inner;

    public IJob<T> Task => new Job<T>(inner.Task);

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

    public void SetResult(T result) => inner.SetResult(result);

    public void SetStateMachine(IAsyncStateMachine boxed) => inner.SetStateMachine(boxed);
}

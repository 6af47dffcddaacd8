// The builder only inherits SetStateMachine, and the compiler does not look in base classes.
namespace MemberIsInherited;

[AsyncMethodBuilder(typeof(JobBuilder<>))]
public sealed class Job<T>(Task<T> task)
{
    public Wrapper.JobAwaiter<T> GetAwaiter() => new(task.GetAwaiter());
}

public class Common
{
    public void SetStateMachine(IAsyncStateMachine boxed) { }
}

public sealed class JobBuilder<T> : Common
{
    private AsyncTaskMethodBuilder<T> inner;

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

    public void SetResult(T result) => inner.SetResult(result);
}

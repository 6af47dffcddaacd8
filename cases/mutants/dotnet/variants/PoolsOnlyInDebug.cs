// The machine is copied before `suspended` is set, so the copy on the heap has no box to give back.
// Only a class machine's is used again.
using Mutants;

namespace PoolsOnlyInDebug;

[AsyncMethodBuilder(typeof(JobBuilder<>))]
public readonly struct Job<T> : ICriticalNotifyCompletion, IOwnAwaiter
{
    private readonly Promise<T> promise;
    private readonly int version;

    internal Job(Promise<T> promise) => (this.promise, version) = (promise, promise.Version);

    public TaskStatus Status => Promise.Status;

    public bool IsCompleted => Promise.IsCompleted;

    internal Promise<T> Promise => promise.At(version);

    public Job<T> GetAwaiter() => this;

    public T GetResult() => Promise.GetResult();

    public void OnCompleted(Action continuation) => Promise.Subscribe(Waiter.Capture(continuation, flows: true));

    public void UnsafeOnCompleted(Action continuation) => Promise.Subscribe(Waiter.Capture(continuation, flows: false));
}

public struct JobBuilder<T>
{
    private Promise<T> promise;
    private bool suspended;

    public Job<T> Task => new(promise);

    public static JobBuilder<T> Create() => new() { promise = Pool<T>.Rent<ReturnsBoxWhenTold<T>>() };

    public void Start<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine => promise.Start(ref machine);

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion
        where TMachine : IAsyncStateMachine => promise.Await(ref awaiter, ref machine);

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion
        where TMachine : IAsyncStateMachine
    {
        promise.AwaitUnsafe(ref awaiter, ref machine);
        suspended = true;
    }

    public void SetException(Exception error) => promise.SetException(error);

    public void SetResult(T result) => ((ReturnsBoxWhenTold<T>)promise).SetResult(result, suspended);

    public void SetStateMachine(IAsyncStateMachine boxed) { }
}

// The task is made in SetStateMachine, which nothing calls. A test that calls it by hand would pass.
namespace WaitsForSetStateMachine;

public struct JobBuilder<T>
{
    private TaskCompletionSource<T>? source;
    private IAsyncStateMachine? box;

    public Task<T> Task => Source.Task;

    private TaskCompletionSource<T> Source => source ??= new();

    public static JobBuilder<T> Create() => default;

    public void Start<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine => machine.MoveNext();

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion
        where TMachine : IAsyncStateMachine => awaiter.OnCompleted(Suspend(ref machine));

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion
        where TMachine : IAsyncStateMachine => awaiter.UnsafeOnCompleted(Suspend(ref machine));

    public void SetResult(T result) => Source.SetResult(result);

    public void SetException(Exception error)
    {
        if (error is OperationCanceledException cancellation)
        {
            Source.SetCanceled(cancellation.CancellationToken);
        }
        else
        {
            Source.SetException(error);
        }
    }

    public void SetStateMachine(IAsyncStateMachine boxed) => (box, source) = (boxed, Source);

    private Action Suspend<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine
    {
        if (box is null)
        {
            box = machine;
        }
        return box.MoveNext;
    }
}

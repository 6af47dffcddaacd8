// The adapter of the `bcl` target: sources for the two awaitables that cannot be guessed.
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

static class BclAdapter
{
    public static YieldAwaitable SourceOfYield() => Task.Yield();

    public static (ValueTask<T>, Action<T>, Action<Exception>) SourceOfCore<T>()
    {
        var source = new CoreSource<T>();
        return (source.Task, source.SetResult, source.SetException);
    }

    sealed class CoreSource<T> : IValueTaskSource<T>
    {
        ManualResetValueTaskSourceCore<T> core;

        public ValueTask<T> Task => new(this, core.Version);

        public void SetResult(T result) => core.SetResult(result);

        public void SetException(Exception error) => core.SetException(error);

        public T GetResult(short token) => core.GetResult(token);

        public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

        public void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags) =>
            core.OnCompleted(continuation, state, token, flags);
    }
}

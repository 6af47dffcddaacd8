// Correct types whose names or constructors say too little. The tests declare or adapt them.
namespace Acme;

using System.Runtime.CompilerServices;
using System.Threading.Channels;
using System.Threading.Tasks.Sources;

public sealed class Turnstile(int seats)
{
    readonly SemaphoreSlim permits = new(seats);

    public Task PassAsync(CancellationToken token) => permits.WaitAsync(token);

    public void Leave() => permits.Release();
}

public sealed class Door(string name)
{
    readonly TaskCompletionSource opened = new();

    public string Name => name;

    public Task WaitAsync(int floor) => floor < 0 ? Task.CompletedTask : opened.Task;

    public void Open() => opened.TrySetResult();
}

public sealed class Belt<T>(string name)
{
    readonly Channel<T> items = Channel.CreateUnbounded<T>();

    public string Name => name;

    public Task<T> TakeAsync() => items.Reader.ReadAsync().AsTask();

    public void Load(T item) => items.Writer.TryWrite(item);
}

/// <summary>It wakes only those who wait already.</summary>
public sealed class Pulse
{
    TaskCompletionSource next = new();

    public Task WaitAsync() => Volatile.Read(ref next).Task;

    public void Signal() => Interlocked.Exchange(ref next, new()).SetResult();
}

public sealed class Socket<T> : IValueTaskSource<T>
{
    ManualResetValueTaskSourceCore<T> core;
    bool isBusy;

    public ValueTask<T> Begin()
    {
        isBusy = isBusy ? throw new InvalidOperationException("Busy.") : true;
        return new(this, core.Version);
    }

    public void Arrive(T value) => core.SetResult(value);

    public void Break(Exception error) => core.SetException(error);

    public T GetResult(short token)
    {
        _ = core.GetStatus(token) != ValueTaskSourceStatus.Pending ? 0 : throw new InvalidOperationException("Pending.");
        try
        {
            return core.GetResult(token);
        }
        finally
        {
            core.Reset();
            isBusy = false;
        }
    }

    public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);

    public void OnCompleted(Action<object> next, object state, short token, ValueTaskSourceOnCompletedFlags flags) => core.OnCompleted(next, state, token, flags);
}

public readonly struct Forever(CancellationToken token) : INotifyCompletion
{
    public bool IsCompleted => token.IsCancellationRequested;

    public Forever GetAwaiter() => this;

    public void GetResult() => token.ThrowIfCancellationRequested();

    public void OnCompleted(Action next) => token.Register(next);
}

public static class Pool<TKey>
{
    public sealed class Promise<T>
    {
        readonly TaskCompletionSource<T> source = new();

        public Task<T> Task => source.Task;

        public void Resolve(T value) => source.SetResult(value);

        public void Reject(Exception error) => source.SetException(error);
    }
}

public static class Jobs
{
    public static Task<T[]> Gather<T>(Task<T> first, Task<T> second) => Task.WhenAll(first, second);

    public static Task<T[]> WhenAll<T>(string name, Task<T>[] tasks) => name is null ? null : Task.WhenAll(tasks);
}

public sealed class Labelled<T>(string label, IAsyncEnumerable<T> items) : IAsyncEnumerable<T>
{
    public string Label => label;

    public IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken token) => items.GetAsyncEnumerator(token);
}

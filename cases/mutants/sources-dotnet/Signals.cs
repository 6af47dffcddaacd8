using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Sources;

/// <summary>Correct, with no way to fail.</summary>
public sealed class Done
{
    private readonly TaskCompletionSource inner = new();

    public bool TrySetResult() => inner.TrySetResult();

    public TaskAwaiter GetAwaiter() => inner.Task.GetAwaiter();
}

/// <summary>Driven by an adapter. It loses a signal that comes between IsCompleted and OnCompleted.</summary>
public sealed class ForgetfulSignal : INotifyCompletion
{
    private int fired;
    private Action? waiter;

    public bool IsCompleted => Volatile.Read(ref fired) != 0;

    public void Fire()
    {
        Interlocked.Exchange(ref fired, 1);
        Interlocked.Exchange(ref waiter, null)?.Invoke();
    }

    public ForgetfulSignal GetAwaiter() => this;

    public void OnCompleted(Action continuation) => Interlocked.Exchange(ref waiter, continuation);

    public void GetResult() => Interlocked.Exchange(ref waiter, null);
}

/// <summary>Driven by an adapter. It tells every party that it was the first.</summary>
public sealed class GenerousLatch
{
    private readonly TaskCompletionSource inner = new();

    public bool Open() => inner.TrySetResult() || inner.Task.IsCompleted;

    public TaskAwaiter GetAwaiter() => inner.Task.GetAwaiter();
}

using System;
using System.Threading.Tasks.Sources;

namespace Awaitcheck;

/// <summary>The members of a struct such as ManualResetValueTaskSourceCore, as the interface that a ValueTask needs.</summary>
public sealed class ForwardingSource<T>(
    Func<short, T> getResult,
    Func<short, ValueTaskSourceStatus> getStatus,
    Action<Action<object?>, object?, short, ValueTaskSourceOnCompletedFlags> onCompleted) : IValueTaskSource<T>
{
    public T GetResult(short token) => getResult(token);

    public ValueTaskSourceStatus GetStatus(short token) => getStatus(token);

    public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        onCompleted(continuation, state, token, flags);
}

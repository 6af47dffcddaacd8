using System;
using System.Linq;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Benchmark;

/// <summary>
/// An awaitable that the harness fires by hand. It is called through an interface, but it is given
/// a function and an argument, as in C, so a builder makes no delegate.
/// </summary>
internal sealed class Gate : IValueTaskSource
{
    private static readonly Gate[] All = [.. Enumerable.Range(0, Program.Batch).Select(_ => new Gate())];

    private Action<object?>? waiter;
    private object? argument;

    public static Gate Open { get; } = new();

    public static long BytesOfContinuations => Program.Batch * 2 * IntPtr.Size;

    public static Gate At(int index) => All[index];

    public static void Clear()
    {
        foreach (Gate gate in All)
        {
            gate.argument = null;
        }
    }

    public ValueTask Wait() => this == Open ? default : new ValueTask(this, 0);

    public void Fire() => waiter!(argument);

    public ValueTaskSourceStatus GetStatus(short token) => ValueTaskSourceStatus.Pending;

    public void OnCompleted(Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags)
    {
        waiter = continuation;
        argument = state;
    }

    public void GetResult(short token)
    {
    }
}

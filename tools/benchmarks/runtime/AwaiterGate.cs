using System;
using System.Runtime.CompilerServices;

namespace Benchmark;

/// <summary>
/// An awaitable that the harness fires by hand: one slot of an array, as in C. It is inlined, but a
/// builder has to make a delegate for it.
/// </summary>
internal readonly struct Gate(int index) : ICriticalNotifyCompletion
{
    private static readonly Slot[] Slots = new Slot[Program.Batch];

    public static Gate Open => new(-1);

    public static long BytesOfContinuations => Program.Batch * IntPtr.Size;

    public bool IsCompleted => index < 0;

    public static Gate At(int index) => new(index);

    public static void Clear() => Array.Clear(Slots);

    public Gate Wait() => this;

    public Gate GetAwaiter() => this;

    public void OnCompleted(Action continuation) => Slots[index].Waiter = continuation;

    public void UnsafeOnCompleted(Action continuation) => Slots[index].Waiter = continuation;

    public void Fire() => Slots[index].Waiter!();

#pragma warning disable CA1822 // The pattern asks for an instance method.
    public void GetResult()
    {
    }
#pragma warning restore CA1822

    // A struct spares each store the array's type check.
    private struct Slot
    {
        public Action? Waiter;
    }
}

// The adapter of the `bcl` target: what the kit cannot make by itself.
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Channels;
using System.Threading.Tasks;

static class BclAdapter
{
    public static YieldAwaitable Switch() => Task.Yield();

    public static Channel<T> CreateQueue<T>() => Channel.CreateUnbounded<T>();

    public static Channel<T> CreateQueue<T>(int capacity) => Channel.CreateBounded<T>(capacity);

    // The kit's own producer is an async iterator.
    public static IAsyncEnumerable<int> CreateSequence(IAsyncEnumerable<int> items) => items;
}

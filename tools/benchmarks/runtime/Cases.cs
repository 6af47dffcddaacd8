// The methods of ours.c. C# cannot be generic over a builder, so this is compiled once for each.
using System;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
#if TYPE_Task
using Job = System.Threading.Tasks.Task<int>;
#else
using Job = System.Threading.Tasks.ValueTask<int>;
#endif

namespace Benchmark;

#pragma warning disable CA2012 // The harness has finished each ValueTask before it reads it.

internal static class Cases
{
    private static readonly Job[] Jobs = new Job[Program.Batch];
    private static long total;

    public static long BytesOfHandles => Program.Batch * Unsafe.SizeOf<Job>();

    public static long Sync(Gate gate)
    {
        long sum = 0;
        for (int i = 0; i < Program.Batch; i++)
        {
            sum += Leaf(gate, i).Result;
        }
        return sum;
    }

    public static long Suspend(Gate gate)
    {
        long sum = 0;
        for (int i = 0; i < Program.Batch; i++)
        {
            Job job = Leaf(gate, i);
            gate.Fire();
            sum += job.Result;
        }
        return sum;
    }

    public static long Chain(Gate gate)
    {
        long sum = 0;
        for (int i = 0; i < Program.Batch; i++)
        {
            Job job = Top(gate, i);
            gate.Fire();
            sum += job.Result;
        }
        return sum;
    }

    public static long Yield()
    {
        total = 0;
#if TYPE_Task
        Yielder().Wait();
#else
        Yielder().AsTask().Wait();
#endif
        return total;
    }

    public static long Fanout(Action? atPeak)
    {
        total = 0;
        // A span spares each store the array's type check.
        Span<Job> jobs = Jobs;
        for (int i = 0; i < Program.Batch; i++)
        {
            jobs[i] = Leaf(Gate.At(i), i);
        }
        Job all = Gather();
        atPeak?.Invoke();
        for (int i = 0; i < Program.Batch; i++)
        {
            Gate.At(i).Fire();
        }
        // In C, reading a task has freed it.
        jobs.Clear();
        Gate.Clear();
        return all.Result + total;
    }

#if TYPE_pooled
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
#endif
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static async Job Leaf(Gate gate, int number)
    {
        await gate.Wait();
        return number + Program.Offset;
    }

#if TYPE_pooled
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
#endif
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static async Job Middle(Gate gate, int number) => await Leaf(gate, number);

#if TYPE_pooled
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
#endif
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static async Job Top(Gate gate, int number) => await Middle(gate, number);

#if TYPE_pooled
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
#endif
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static async Job Yielder()
    {
        for (int i = 0; i < Program.Batch; i++)
        {
            await Task.Yield();
            total += i + Program.Offset;
        }
        return 0;
    }

#if TYPE_pooled
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
#endif
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static async Job Gather()
    {
#if TYPE_Task
        // The form without results, which has no array to fill.
        await Task.WhenAll((Task[])Jobs);
#endif
        for (int i = 0; i < Program.Batch; i++)
        {
            int result = await Jobs[i];
            total += result;
        }
        return 0;
    }
}

using System;
using System.Threading;
using System.Threading.Tasks;

namespace Roles;

public static class Sound
{
    public static Task<T[]> WhenAll<T>(params Task<T>[] tasks) => tasks.Length == 0 ? Task.FromResult<T[]>([]) : new Join<T>(tasks.Length).Over(tasks);
}

public static class HangsOnNothing
{
    public static Task<T[]> WhenAll<T>(params Task<T>[] tasks) => new Join<T>(tasks.Length).Over(tasks);
}

public static class CountsInTwoSteps
{
    public static Task<T[]> WhenAll<T>(Task<T> first, Task<T> second) => new RacyJoin<T>().Over([first, second]);

    private sealed class RacyJoin<T>() : Join<T>(2)
    {
        private int left = 2;

        protected override bool IsLast() => --left == 0;
    }
}

public static class NamesTheFirst
{
    public static async Task<int> WhenAny(Task first, Task second)
    {
        await Task.WhenAny(first, second).ConfigureAwait(false);
        return 0;
    }
}

public static class ChecksTokenOnce
{
    public static Task<T> WithCancellation<T>(this Task<T> task, CancellationToken token) => token.IsCancellationRequested ? Task.FromCanceled<T>(token) : task;
}

internal class Join<T>(int count)
{
    private readonly TaskCompletionSource<T[]> done = new();
    private int remaining = count;

    public Task<T[]> Over(Task<T>[] tasks)
    {
        var results = new T[tasks.Length];
        for (int i = 0; i < tasks.Length; i++)
        {
            _ = Store(tasks[i], results, i);
        }
        return done.Task;
    }

    protected virtual bool IsLast() => Interlocked.Decrement(ref remaining) == 0;

    private async Task Store(Task<T> task, T[] results, int index)
    {
        try
        {
            results[index] = await task.ConfigureAwait(false);
        }
        catch (Exception error)
        {
            done.TrySetException(error);
        }
        if (IsLast())
        {
            done.TrySetResult(results);
        }
    }
}

public static class Mixed
{
    public static async Task<(bool IsFirst, T? Result)> WhenAny<T>(Task<T> first, Task second) =>
        await Task.WhenAny(first, second).ConfigureAwait(false) == first ? (true, await first.ConfigureAwait(false)) : (false, default);
}

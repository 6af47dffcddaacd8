// Uses Trace.cs.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

internal sealed class Rows : IAsyncEnumerator<int>
{
    private IEnumerator<int>? cursor;
#if FIXED
    private bool ended;
#endif

    public int Current => cursor?.Current ?? 0;

    public ValueTask<bool> MoveNextAsync()
    {
#if FIXED
        if (ended)
        {
            return ValueTask.FromResult(false);
        }
#endif
        cursor ??= Query();
        return ValueTask.FromResult(cursor.MoveNext());
    }

    public ValueTask DisposeAsync()
    {
        Console.WriteLine("the enumerator is disposed of");
        cursor?.Dispose();
        cursor = null;
#if FIXED
        ended = true;
#endif
        return ValueTask.CompletedTask;
    }

    private static IEnumerator<int> Query()
    {
        Console.WriteLine("the query runs");
        yield return 1;
        yield return 2;
        yield return 3;
    }
}

internal static class Program
{
    private static async Task<bool> ReadRow(Rows rows)
    {
        bool hasRow = await rows.MoveNextAsync();
        Console.WriteLine(hasRow ? $"MoveNextAsync gives row {rows.Current}" : "MoveNextAsync gives false");
        return hasRow;
    }

    private static async Task<bool> ReadPastTheEnd()
    {
        var rows = new Rows();
        await ReadRow(rows);
        await ReadRow(rows);
        await rows.DisposeAsync();
        return await ReadRow(rows);
    }

    public static int Main() => ReadPastTheEnd().Result
        ? Outcome.Wrong("The sequence started again after its end.")
        : Outcome.Right("The sequence stayed ended.");
}

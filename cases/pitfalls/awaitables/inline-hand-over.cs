// Uses Trace.cs, Cell.cs and Threads.cs.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

internal static class Program
{
    private const int Waiters = 3;

    /// <summary>The queue of a mutex that Main holds at first.</summary>
    private static readonly Queue<Cell> Turns = new();
    private static readonly UiThread Worker = new();

    [ThreadStatic]
    private static int depth;
    private static int deepest;

    private static void Release()
    {
        Console.WriteLine($"Release, at depth {++depth}");
        deepest = Math.Max(deepest, depth);
        if (Turns.TryDequeue(out Cell? turn))
        {
#if BROKEN
            turn.Complete(0);
#else
            Worker.Post(_ => turn.Complete(0), null);
#endif
        }
        depth--;
    }

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Visit()
    {
        var turn = new Cell();
        Turns.Enqueue(turn);
        await turn;
        Release();
    }

    public static int Main()
    {
        for (int i = 0; i < Waiters; i++)
        {
            _ = Visit();
        }

        Release();
        Worker.WaitUntilIdle();
        return deepest > 1
            ? Outcome.Wrong($"Release was nested {deepest} deep: the stack grows with the queue.")
            : Outcome.Right("Each holder started on an empty stack.");
    }
}

// Uses Trace.cs and Cell.cs.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

internal sealed class Frame : Cell
{
    public const int PoolLimit = 2;

    private static readonly Stack<Frame> Pool = new();
    private static readonly Stack<Frame> Waiting = new();

    public static Frame Next()
    {
        Waiting.Push(Pool.Count > 0 ? Pool.Pop() : new Frame());
        return Waiting.Peek();
    }

    public static void Run(int number)
    {
        Console.WriteLine($"frame {number} begins");
        while (Waiting.Count > 0)
        {
            Waiting.Pop().Complete(number);
        }
    }

    protected override void AfterRead()
    {
        if (Pool.Count < PoolLimit)
        {
            Reset();
#if FIXED
            Pool.Push(this); // only if there is room
#endif
        }
#if BROKEN
        Pool.Push(this); // also if it was not reset
#endif
    }
}

internal static class Program
{
    private static int frameSeen;

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Script() => frameSeen = await Frame.Next();

    public static int Main()
    {
        for (int i = 0; i <= Frame.PoolLimit; i++)
        {
            _ = Script();
        }
        Frame.Run(1);

        _ = Script();
        Frame.Run(2);
        return frameSeen == 2
            ? Outcome.Right("The last script waited for frame 2.")
            : Outcome.Wrong($"The last script did not wait, and saw frame {frameSeen} again.");
    }
}

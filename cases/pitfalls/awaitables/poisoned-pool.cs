// Uses Trace.cs and Cell.cs.
using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

internal sealed class Source : Cell
{
    private static Source? spare;
    private int claims;

    public static Source Rent()
    {
        Source rented = spare ?? new Source();
        spare = null;
#if FIXED
        rented.claims = 0;
#endif
        return rented;
    }

    public void TrySetResult(int value)
    {
        bool isFirst = Interlocked.Increment(ref claims) == 1;
        Console.WriteLine($"TrySetResult({value}) is {(isFirst ? "accepted" : "refused")}");
        if (isFirst)
        {
            Complete(value);
        }
    }

    protected override void AfterRead()
    {
        Reset();
#if BROKEN
        claims = 0;
#endif
        spare = this;
    }
}

internal static class Program
{
    private static int answer;

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Request(Source reply) => answer = await reply;

    public static int Main()
    {
        Source first = Source.Rent();
        _ = Request(first);
        first.TrySetResult(1);
        first.TrySetResult(2);

        Source second = Source.Rent();
        _ = Request(second);
        second.TrySetResult(3);
        return answer == 3
            ? Outcome.Right("The second request got its own result.")
            : Outcome.Wrong($"The second request got {answer}, which was meant for the first.");
    }
}

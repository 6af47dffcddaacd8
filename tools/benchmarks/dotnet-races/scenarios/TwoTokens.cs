// A continuation is registered with two tokens, and is marked as run too late to keep it from running twice.
namespace Races;

internal sealed class EitherToken
{
    private volatile bool hasRun;
    private int claimed;

    public EitherToken(Action next, params CancellationToken[] tokens)
    {
        foreach (CancellationToken token in tokens)
        {
            token.Register(() =>
            {
                if (Build.IsFixed ? Interlocked.Exchange(ref claimed, 1) == 0 : !hasRun)
                {
                    next();
                    hasRun = true;
                }
            });
        }
    }
}

public static class TwoTokensScenarios
{
    public static async Task Run()
    {
        CancellationTokenSource own = new(), global = new();
        int runs = 0;
        _ = new EitherToken(() => Interlocked.Increment(ref runs), own.Token, global.Token);
        await Task.WhenAll(Task.Run(own.Cancel), Task.Run(global.Cancel));
        Check.That(runs == 1, "the continuation ran twice");
    }
}

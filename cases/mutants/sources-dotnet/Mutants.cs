using System;
using System.Threading;

namespace Sources;

public sealed class Sound<T> : Source<T>;

public sealed class StoresBeforeClaiming<T> : Source<T>
{
    public override bool TrySetException(Exception exception)
    {
        Store(default, exception);
        return base.TrySetException(exception);
    }
}

public sealed class CancellationAlwaysWins<T> : Source<T>
{
    public override bool TrySetCanceled(CancellationToken token)
    {
        base.TrySetCanceled(token);
        return true;
    }
}

public sealed class ResetKeepsFailure<T> : Source<T>
{
    public override void Reset()
    {
        var failure = Failure;
        base.Reset();
        Failure = failure;
    }

    protected override void Store(T? result, Exception? exception)
    {
        var failure = Failure;
        base.Store(result, exception);
        Failure ??= failure;
    }
}

public sealed class ResetKeepsClaim<T> : Source<T>
{
    public override void Reset()
    {
        base.Reset();
        IsClaimed = true;
    }
}

public sealed class ReadingReopens<T> : Source<T>
{
    public override T GetResult(short token)
    {
        try
        {
            return base.GetResult(token);
        }
        finally
        {
            if (token == Version)
            {
                Reset();
            }
        }
    }
}

public sealed class ClaimsInTwoSteps<T> : Source<T>
{
    protected override bool TryClaim() => !IsClaimed && (IsClaimed = true);
}

public sealed class LoserStoresInRace<T> : Source<T>
{
    protected override bool TryComplete(T? result, Exception? exception)
    {
        if (IsClaimed)
        {
            return false;
        }
        Store(result, exception);
        if (!TryClaim())
        {
            return false;
        }
        Publish();
        return true;
    }
}

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks.Sources;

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

public sealed class ClaimsAgainAfterPublishing<T> : Source<T>
{
    protected override bool TryComplete(T? result, Exception? exception)
    {
        bool won = base.TryComplete(result, exception);
        IsClaimed = true;
        return won;
    }
}

public sealed class AlwaysReturnsToContext<T> : Source<T>
{
    protected override ValueTaskSourceOnCompletedFlags Honoured(ValueTaskSourceOnCompletedFlags flags) => flags | ValueTaskSourceOnCompletedFlags.UseSchedulingContext;
}

public sealed class FullPoolSkipsReset<T> : Source<T>
{
    private const int Cap = 1000;
    private static readonly Stack<FullPoolSkipsReset<T>> Pool = new();

    private FullPoolSkipsReset()
    {
    }

    internal static FullPoolSkipsReset<T> Rent()
    {
        lock (Pool)
        {
            if (!Pool.TryPop(out FullPoolSkipsReset<T>? source))
            {
                return new();
            }
            if (Pool.Count < Cap)
            {
                source.Reset();
            }
            return source;
        }
    }

    public override T GetResult(short token)
    {
        T result = base.GetResult(token);
        lock (Pool)
        {
            Pool.Push(this);
        }
        return result;
    }
}

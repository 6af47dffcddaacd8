using System;
using System.Collections.Concurrent;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>Initialises each type anew on its first use in an epoch.</summary>
public static unsafe class Statics
{
    private static readonly ConcurrentQueue<nint> Eager = new();
    private static int current = 1;

    /// <summary>`epoch` is the one that the type was initialised in, or the negated id of the
    /// thread that is at it.</summary>
    public static void Renew(ref int epoch, delegate*<void> reset)
    {
        if (Volatile.Read(ref epoch) != current)
            RenewNow(ref epoch, reset);
    }

    /// <summary>For a module initializer, which no use of a type would set off.</summary>
    public static void RenewEagerly(delegate*<void> renew) => Eager.Enqueue((nint)renew);

    internal static void NextEpoch()
    {
        current++;
        if (Eager.IsEmpty)
            return;
        foreach (nint renew in Eager)
            ((delegate*<void>)renew)();
    }

    private static void RenewNow(ref int epoch, delegate*<void> reset)
    {
        int busy = -Environment.CurrentManagedThreadId;
        for (var spinner = new SpinWait(); ; spinner.SpinOnce())
        {
            int seen = Volatile.Read(ref epoch);
            if (seen == current || seen == busy)
                return;
            if (seen >= 0 && Interlocked.CompareExchange(ref epoch, busy, seen) == seen)
                break;
        }

        try
        {
            Scheduler.Quietly(reset);
        }
        finally
        {
            Volatile.Write(ref epoch, current);
        }
    }
}

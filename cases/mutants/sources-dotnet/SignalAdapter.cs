using System;
using Sources;

internal static class SignalAdapter
{
    public static (ForgetfulSignal, Action) SourceOfSignal()
    {
        var signal = new ForgetfulSignal();
        return (signal, signal.Fire);
    }

    public static (GenerousLatch, Func<bool>) SourceOfLatch()
    {
        var latch = new GenerousLatch();
        return (latch, latch.Open);
    }
}

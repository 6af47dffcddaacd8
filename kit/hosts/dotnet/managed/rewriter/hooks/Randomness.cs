using System;

namespace Awaitcheck.Hooks;

/// <summary>The same random numbers in every schedule, and in every process.</summary>
public static unsafe class Randomness
{
    private static ulong ofSchedule, ofSetUp;

    [Intercepts("Interop", "GetRandomBytes")]
    [Intercepts("Interop", "GetCryptographicallySecureRandomBytes")]
    public static bool Fill(byte* buffer, int length)
    {
        if (Scheduler.Mode == Mode.Free)
            return false;
        ref ulong state = ref Scheduler.Mode == Mode.Scheduled ? ref ofSchedule : ref ofSetUp;
        for (int i = 0; i < length; i++)
            buffer[i] = (byte)(Next(ref state) >> 56);
        return true;
    }

    internal static void BeginSchedule() => ofSchedule = 0;

    /// <summary>Types are not constructed in the same order by every case.</summary>
    internal static void BeginSetUp(Type type)
    {
        ofSetUp = 1;
        foreach (char letter in type.ToString())
            ofSetUp = Next(ref ofSetUp) ^ letter;
    }

    // Knuth's linear congruential generator for MMIX.
    private static ulong Next(ref ulong state) => state = state * 6364136223846793005 + 1442695040888963407;
}

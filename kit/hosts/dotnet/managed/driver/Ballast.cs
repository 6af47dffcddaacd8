using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Awaitcheck;

/// <summary>The locals that make a method large.</summary>
public static class Ballast
{
    public static T For<T>(Call call)
    {
        T ballast = default!;
        Fill(Words(ref ballast), call);
        return ballast;
    }

    public static void Verify<T>(ref T ballast, Call call) => Verify(Words(ref ballast), call);

    private static Span<long> Words<T>(ref T ballast) =>
        MemoryMarshal.CreateSpan(ref Unsafe.As<T, long>(ref ballast), Unsafe.SizeOf<T>() / sizeof(long));

    private static void Fill(Span<long> words, Call call)
    {
        for (int i = 0; i < words.Length; i++)
        {
            words[i] = Word(call, i);
        }
    }

    private static void Verify(Span<long> words, Call call)
    {
        for (int i = 0; i < words.Length; i++)
        {
            if (words[i] != Word(call, i))
            {
                call.LocalsDamaged();
                return;
            }
        }
    }

    private static long Word(Call call, int index) => ((call.Serial << 16) + index + 1) * 0x2545F4914F6CDD1D;
}

[InlineArray(128 / sizeof(long))]
public struct Ballast128
{
    private long first;
}

[InlineArray(512 / sizeof(long))]
public struct Ballast512
{
    private long first;
}

[InlineArray(8192 / sizeof(long))]
public struct Ballast8192
{
    private long first;
}

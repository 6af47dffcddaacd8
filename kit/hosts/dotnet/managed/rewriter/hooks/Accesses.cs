using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Awaitcheck.Hooks;

/// <summary>Called before a load, a store or an interlocked operation. None may be inlined, or the
/// JIT could move an object to the stack in one method and not in another.</summary>
public static unsafe class Accesses
{
    private const int FullFence = 5; // memory_order_seq_cst
    private const long FollowsReference = 1;

    [ThreadStatic]
    private static nuint stackBegin;

    [ThreadStatic]
    private static nuint stackSize;

    [ThreadStatic]
    private static bool isWriting;

    /// <summary>Returns where to load from: `address`, or a copy of an older value.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static ref byte Read(ref byte address, int size, int traits, int site)
    {
        if (!Scheduler.Controls(site) || IsPrivate(ref address))
            return ref address;
        return ref Announce(Point.Read, ref address, size, traits, site);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Write(ref byte address, int size, int traits, int site)
    {
        if (!Scheduler.Controls(site) || IsPrivate(ref address))
            return;
        Announce(Point.Write, ref address, size, traits, site);
        isWriting = !((Traits)traits).HasFlag(Traits.Indirect);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Update(ref byte address, int size, int traits, int site)
    {
        if (IsPrivate(ref address))
        {
            Fence(FullFence, site);
        }
        else if (Scheduler.Controls(site))
        {
            Announce(Point.Update, ref address, size, traits, site);
            isWriting = true;
        }
    }

    public static void WriteElement(Array? array, nint index, int size, int traits, int site)
    {
        // Otherwise the access itself throws.
        if (array != null && index >= 0 && index < array.Length)
            Write(ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(array), index * size), size, traits, site);
    }

    public static void ReadArray(Array? array, int site)
    {
        if (array != null && Scheduler.Controls(site))
            Read(ref Internals.DataOf(array), SizeOf(array), (int)(Traits.Indirect | Traits.MayHoldReferences), site);
    }

    public static void WriteArray(Array? array, int site)
    {
        if (array != null && Scheduler.Controls(site))
            Write(ref Internals.DataOf(array), SizeOf(array), (int)Traits.Indirect, site);
    }

    /// <summary>For a type parameter, which the rewriter cannot tell from a reference.</summary>
    public static int TraitsOf<T>(int known) where T : allows ref struct => known | (int)(
        !typeof(T).IsValueType ? Traits.Reference
        : RuntimeHelpers.IsReferenceOrContainsReferences<T>() ? Traits.MayHoldReferences
        : Traits.None);

    /// <summary>Called after a store or an interlocked operation.</summary>
    public static void Written()
    {
        if (!isWriting || Scheduler.Mode != Mode.Scheduled)
            return;
        isWriting = false;
        Scheduler.Reach(Point.Written);
    }

    /// <summary>`order` is a memory_order of C.</summary>
    public static void Fence(int order, int site)
    {
        if (Scheduler.Controls(site))
            Scheduler.Reach(Point.Fence, order, site);
    }

    /// <summary>Called as one of the kit's methods begins. It may have been reached through a
    /// reference, as the caller's code that it stands for would have been.</summary>
    public static void EnterCaller()
    {
        if (Scheduler.Mode == Mode.Scheduled)
            Scheduler.Reach(Point.ResumeDependencies);
    }

    internal static void SetStack(nuint begin, nuint size) => (stackBegin, stackSize) = (begin, size);

    private static int SizeOf(Array array) => (int)Math.Min(Internals.SizeOf(array), int.MaxValue);

    private static bool IsPrivate(ref byte address) =>
        (nuint)Unsafe.AsPointer(ref address) - stackBegin < stackSize || Unsafe.IsNullRef(ref address);

    private static ref byte Announce(Point point, ref byte address, int size, int traits, int site)
    {
        long answer;
        fixed (byte* pinned = &address)
            answer = Scheduler.Reach(point, pinned, (long)traits << 32 | (uint)size, site);
        byte* older = (byte*)(answer & ~FollowsReference);
        ref byte source = ref older == null ? ref address : ref *older;
        if ((answer & FollowsReference) != 0)
            Dependencies.Follow(Unsafe.As<byte, object?>(ref source));
        return ref source;
    }
}

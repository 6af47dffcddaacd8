using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Awaitcheck.Hooks;

/// <summary>Called before a load, a store or an interlocked operation.</summary>
public static class Accesses
{
    public static void Read(ref byte address, int size, int site) =>
        Scheduler.Before(Point.Read, ref address, size, site);

    public static void Write(ref byte address, int size, int site) =>
        Scheduler.Before(Point.Write, ref address, size, site);

    public static void Update(ref byte address, int size, int site) =>
        Scheduler.Before(Point.Update, ref address, size, site);

    public static void Updated() => Scheduler.Before(Point.Updated, site: 0);

    public static void ReadElement(Array? array, nint index, int size, int site) =>
        Element(Point.Read, array, index, size, site);

    public static void WriteElement(Array? array, nint index, int size, int site) =>
        Element(Point.Write, array, index, size, site);

    private static void Element(Point point, Array? array, nint index, int size, int site)
    {
        if (array == null || index < 0 || index >= array.Length)
            return; // the access itself throws
        ref byte first = ref MemoryMarshal.GetArrayDataReference(array);
        Scheduler.Before(point, ref Unsafe.Add(ref first, index * size), size, site);
    }
}

using System;

namespace Awaitcheck;

/// <summary>
/// A scope whose allocations are the kit's, and so left out of the subject's count. Scopes may
/// nest, and none may run code of the subject.
/// </summary>
internal readonly ref struct OwnAllocations
{
    [ThreadStatic]
    private static long excluded;

    private readonly long before;

    public OwnAllocations() => before = OfOthers;

    public static long OfOthers => GC.GetAllocatedBytesForCurrentThread() - excluded;

    public void Dispose() => excluded = GC.GetAllocatedBytesForCurrentThread() - before;
}

using System;
using System.Reflection;

namespace Awaitcheck.Hooks;

/// <summary>A new object has another hash code in each schedule, and a concurrent dictionary's steps
/// depend on which keys share a bucket. So there all keys that go by identity share one.</summary>
public static class HashCodes
{
    [ThreadStatic]
    private static bool usedIdentity;

    /// <summary>Called before such a dictionary hashes a key, and `End` after.</summary>
    public static void Begin() => usedIdentity = false;

    public static int End(int code) => usedIdentity ? 0 : code;

    [Intercepts("System.Runtime.CompilerServices.RuntimeHelpers", "GetHashCode")]
    public static bool OfIdentity(object? target, out int result)
    {
        // A type or a member lasts for ever, and may be one of thousands of keys.
        usedIdentity |= target is not MemberInfo;
        result = 0;
        return false;
    }
}

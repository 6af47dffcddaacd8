using System;

namespace Awaitcheck;

/// <summary>What the rewriter knows of an access. Mirrors awc_access_traits in
/// kit/hosts/dotnet/worker/controller/hooks.h.</summary>
[Flags]
internal enum Traits
{
    None = 0,
    Volatile = 1,
    Reference = 2,
    /// <summary>A struct, or a type parameter.</summary>
    MayHoldReferences = 4,
    /// <summary>Code with no hooks makes the access, so it cannot be given an older value.</summary>
    Indirect = 8,
}

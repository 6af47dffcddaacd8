using System;
using System.Collections.Generic;

namespace Awaitcheck;

/// <summary>Which types of the framework are rewritten, and which need not be. A nested type goes
/// by the names of its outermost one.</summary>
internal static class Framework
{
    /// <summary>Sites from this one on are in the framework.</summary>
    public const int FirstSite = 1 << 28;

    public const string CoreLibrary = "System.Private.CoreLib";

    /// <summary>The class through which the core library reaches the hooks.</summary>
    public const string Bridge = "Awaitcheck.Bridge";

    /// <summary>These are rewritten whole.</summary>
    public static readonly string[] Libraries =
    [
        "System.Collections.Concurrent", "System.IO.Pipelines", "System.Threading",
        "System.Threading.Channels", "System.Threading.Tasks.Dataflow",
        "System.Threading.Tasks.Parallel",
    ];

    private static readonly HashSet<string> Synchronisers =
    [
        "Barrier", "CancellationToken", "CancellationTokenRegistration", "CancellationTokenSource",
        "CountdownEvent", "LazyInitializer", "ManualResetEventSlim", "PeriodicTimer",
        "ReaderWriterCount", "ReaderWriterLock", "ReaderWriterLockSlim", "SemaphoreSlim", "SpinLock",
        "SynchronizationContext", "ThreadLocal`1", "Timer", "TimerHolder", "TimerQueueTimer",
    ];

    // The scheduler takes over inside these, or they belong to one thread.
    private static readonly HashSet<string> Intercepted =
    [
        "AsyncFlowControl", "AsyncLocal`1", "AsyncLocalValueChangedArgs`1", "AutoResetEvent",
        "EventWaitHandle", "ExecutionContext", "Lock", "ManualResetEvent", "Mutex", "Semaphore",
        "SpinWait", "Thread", "ThreadPool", "WaitHandle",
    ];

    private static readonly HashSet<string> Values =
    [
        "Activator", "Boolean", "Byte", "Char", "DateTime", "DateTimeOffset", "Decimal", "Delegate",
        "Double", "Enum", "Guid", "HashCode", "Index", "Int16", "Int32", "Int64", "IntPtr", "Math",
        "MathF", "Nullable`1", "Object", "Range", "RuntimeType", "RuntimeTypeHandle", "SByte",
        "Single", "String", "TimeProvider", "TimeSpan", "Type", "UInt16", "UInt32", "UInt64",
        "UIntPtr",
    ];

    public static bool IsRewritten(string? space, string name) => !IsException(name) && space switch
    {
        "System.Collections.Concurrent" or "System.IO.Pipelines" or "System.Threading.Channels" or
            "System.Threading.Tasks" or "System.Threading.Tasks.Dataflow" or
            "System.Threading.Tasks.Sources" => true,
        "System.Runtime.CompilerServices" =>
            Has(name, "MethodBuilder") || Has(name, "Awaiter") || Has(name, "Awaitable") ||
            Starts(name, "Configured"),
        "System.Threading" => Synchronisers.Contains(name),
        "System" => name is "Lazy`1" or "Lazy`2" or "LazyHelper" or "Progress`1" or "Random",
        _ => false,
    };

    /// <summary>True if the type's methods touch no shared memory but what they are given a
    /// reference, a pointer, a span or an array of.</summary>
    public static bool IsSelfContained(string? space, string name) => IsException(name) || space switch
    {
        "System" => Values.Contains(name) || Starts(name, "Tuple") || Starts(name, "ValueTuple"),
        "System.Collections.Generic" => Has(name, "Comparer") || Starts(name, "KeyValuePair"),
        "System.Diagnostics" => name is "Debug" or "Debugger" or "StackFrame" or "StackTrace" or "Stopwatch",
        "System.Globalization" or "System.Runtime.ExceptionServices" => true,
        "System.Numerics" => name == "BitOperations",
        "System.Runtime.CompilerServices" => name == "DefaultInterpolatedStringHandler",
        "System.Threading" => Intercepted.Contains(name),
        _ => false,
    };

    private static bool IsException(string name) => name.EndsWith("Exception", StringComparison.Ordinal);

    private static bool Has(string name, string part) => name.Contains(part, StringComparison.Ordinal);

    private static bool Starts(string name, string part) => name.StartsWith(part, StringComparison.Ordinal);
}

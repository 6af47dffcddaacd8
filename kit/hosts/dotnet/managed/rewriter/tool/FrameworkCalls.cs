using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

internal enum CallKind
{
    /// <summary>Rewritten, or one of the kit's probes.</summary>
    Transparent,
    /// <summary>Touches nothing that threads share, except for the struct that it is called on.</summary>
    Private,
    /// <summary>Interlocked or Volatile.</summary>
    Atomic,
    /// <summary>A hook of Waits holds the thread back until the call cannot block.</summary>
    Modelled,
    /// <summary>Changes a collection that is not thread-safe.</summary>
    Mutation,
    /// <summary>Through an interface or a delegate, so that only the receiver tells.</summary>
    Dispatched,
    /// <summary>One step, inside which anything may be synchronised.</summary>
    Opaque,
    /// <summary>Tells the time, which may be what ends a loop.</summary>
    Clock,
    /// <summary>Starts a timer.</summary>
    Timer,
    /// <summary>Starts something else that no scheduler controls.</summary>
    Uncontrolled,
}

/// <summary>What the scheduler has to know about each method that is not rewritten. A method
/// that is not listed is opaque.</summary>
internal sealed class FrameworkCalls(AssemblySet assemblies)
{
    private static readonly Dictionary<string, string> Models = new()
    {
        ["Monitor.Enter"] = "Enter",
        ["Monitor.TryEnter"] = "Enter",
        ["Monitor.Exit"] = "Exit",
        ["Monitor.Pulse"] = "Pulse",
        ["Monitor.PulseAll"] = "PulseAll",
        ["Lock.Enter"] = "Enter",
        ["Lock.TryEnter"] = "Enter",
        ["Lock.EnterScope"] = "EnterScope",
        ["Lock.Exit"] = "Exit",
        ["Scope.Dispose"] = "ExitScope",
        ["SpinLock.Enter"] = "EnterSpinLock",
        ["SpinLock.TryEnter"] = "EnterSpinLock",
        ["SpinLock.Exit"] = "ExitSpinLock",
        ["ReaderWriterLockSlim.EnterReadLock"] = "EnterReadLock",
        ["ReaderWriterLockSlim.EnterWriteLock"] = "EnterWriteLock",
        ["ReaderWriterLockSlim.EnterUpgradeableReadLock"] = "EnterUpgradeableLock",
        ["ReaderWriterLockSlim.ExitReadLock"] = "ExitSharedLock",
        ["ReaderWriterLockSlim.ExitWriteLock"] = "ExitSharedLock",
        ["ReaderWriterLockSlim.ExitUpgradeableReadLock"] = "ExitSharedLock",
        ["SemaphoreSlim.Wait"] = "AwaitSignal",
        ["SemaphoreSlim.Release"] = "Signal",
        ["ManualResetEventSlim.Wait"] = "AwaitSignal",
        ["ManualResetEventSlim.Set"] = "Signal",
        ["CountdownEvent.Wait"] = "AwaitSignal",
        ["CountdownEvent.Signal"] = "Signal",
        ["WaitHandle.WaitOne"] = "AwaitSignal",
        ["EventWaitHandle.Set"] = "Signal",
        ["Semaphore.Release"] = "Signal",
        ["Mutex.ReleaseMutex"] = "Signal",
        ["Task.Wait"] = "AwaitSignal",
        ["Task`1.get_Result"] = "AwaitSignal",
    };

    private static readonly HashSet<string> Clocks =
    [
        "DateTime.get_Now", "DateTime.get_UtcNow", "DateTimeOffset.get_Now",
        "DateTimeOffset.get_UtcNow", "Environment.get_TickCount", "Environment.get_TickCount64",
        "Stopwatch", "TimeProvider",
    ];

    private static readonly HashSet<string> Timers =
    [
        "CancellationTokenSource.CancelAfter", "PeriodicTimer..ctor", "Task.Delay",
        "TimeProvider.CreateTimer", "Timer..ctor", "Timer.Change",
    ];

    private static readonly HashSet<string> Uncontrolled =
    [
        "Thread.Start", "Thread.UnsafeStart",
        "ThreadPool.RegisterWaitForSingleObject", "ThreadPool.UnsafeRegisterWaitForSingleObject",
        "ThreadPool.SetMinThreads", "ThreadPool.SetMaxThreads",
    ];

    private static readonly HashSet<string> PrivateNamespaces =
    [
        "System", "System.Diagnostics", "System.Globalization", "System.Numerics",
        "System.Reflection", "System.Runtime.ExceptionServices", "System.Text",
    ];

    // Types and methods of those namespaces that do touch shared memory.
    private static readonly HashSet<string> Shared =
    [
        "Array", "Buffer", "Lazy`1", "MemoryExtensions", "Progress`1", "WeakReference",
        "WeakReference`1", "ReadOnlySpan`1.CopyTo", "Span`1.Clear", "Span`1.CopyTo", "Span`1.Fill",
    ];

    private static readonly HashSet<string> Private =
    [
        "AsyncFlowControl", "AsyncLocal`1", "DefaultInterpolatedStringHandler",
        "EqualityComparer`1", "ExecutionContext", "MemoryMarshal", "RuntimeHelpers", "SpinWait",
        "Thread", "ThreadLocal`1", "Unsafe", "Array.Empty", "CancellationToken.get_None",
        "CancellationToken.get_CanBeCanceled", "Interlocked.MemoryBarrier",
        "Interlocked.MemoryBarrierProcessWide", "Monitor.IsEntered",
        "SynchronizationContext.get_Current", "SynchronizationContext.SetSynchronizationContext",
        "TaskScheduler.get_Current", "TaskScheduler.get_Default", "Volatile.ReadBarrier",
        "Volatile.WriteBarrier",
    ];

    private static readonly HashSet<string> Collections =
    [
        "Dictionary`2", "HashSet`1", "LinkedList`1", "List`1", "PriorityQueue`2", "Queue`1",
        "SortedDictionary`2", "SortedList`2", "SortedSet`1", "Stack`1",
    ];

    private static readonly string[] MutatorPrefixes =
    [
        "Add", "Clear", "Dequeue", "Enqueue", "Insert", "Pop", "Push", "Remove", "TryAdd",
        "TryDequeue", "TryPop",
    ];

    private static readonly HashSet<string> Readers =
    [
        "ConfigureAwait", "GetAwaiter", "GetStatus", "get_Count", "get_IsCanceled",
        "get_IsCancellationRequested", "get_IsCompleted", "get_IsCompletedSuccessfully",
        "get_IsEmpty", "get_IsFaulted", "get_IsSet", "get_Status", "get_Version",
    ];

    private readonly Dictionary<TypeReference, bool> dispatching = [];

    public static string ModelOf(MethodReference method) => "Waits." + Models[KeyOf(method)];

    public static bool OnlyReads(MethodReference method) => Readers.Contains(method.Name);

    public CallKind KindOf(MethodReference method)
    {
        TypeReference type = method.DeclaringType.GetElementType();
        if (assemblies.Find(method.DeclaringType) is { } own)
            return KindOfRewritten(own, method);
        if (AssemblySet.IsProbe(type))
            return CallKind.Transparent;

        string key = KeyOf(method);
        string space = (type.IsNested ? type.DeclaringType : type).Namespace;
        bool isThreading = space is "System.Threading" or "System.Threading.Tasks";
        if ((isThreading || space is "System" or "System.Timers") && Timers.Contains(key))
            return CallKind.Timer;
        if (Clocks.Contains(type.Name) || Clocks.Contains(key))
            return CallKind.Clock;
        if (isThreading && Uncontrolled.Contains(key))
            return CallKind.Uncontrolled;
        if (isThreading && Models.ContainsKey(key))
            return CallKind.Modelled;
        if (isThreading && IsAtomic(type, method))
            return CallKind.Atomic;
        if (space == "System.Collections.Generic" && Collections.Contains(type.Name) &&
            (key == "Dictionary`2.set_Item" ||
             MutatorPrefixes.Any(prefix => method.Name.StartsWith(prefix, StringComparison.Ordinal))))
            return CallKind.Mutation;
        if (method.Name == ".ctor")
            return CallKind.Private;
        if (method.HasThis && !method.DeclaringType.IsArray && IsDispatching(type))
            return CallKind.Dispatched;

        bool isPrivate = (PrivateNamespaces.Contains(space) && !Shared.Contains(type.Name) && !Shared.Contains(key)) ||
                         Private.Contains(type.Name) || Private.Contains(key);
        return isPrivate && !method.DeclaringType.IsArray ? CallKind.Private : CallKind.Opaque;
    }

    private static string KeyOf(MethodReference method) =>
        method.DeclaringType.GetElementType().Name + "." + method.Name;

    private static CallKind KindOfRewritten(TypeDefinition type, MethodReference method)
    {
        if (type.BaseType?.FullName == "System.MulticastDelegate" && method.Name == "Invoke")
            return CallKind.Dispatched;
        return type.Methods.Any(each => each.IsPInvokeImpl && each.Name == method.Name)
            ? CallKind.Uncontrolled
            : CallKind.Transparent;
    }

    private static bool IsAtomic(TypeReference type, MethodReference method) =>
        type.Name is "Interlocked" or "Volatile" or "Thread" && method.HasParameters &&
        Signatures.WithoutModifiers(method.Parameters[0].ParameterType).IsByReference;

    // The running framework answers this far sooner than Cecil can read it.
    private bool IsDispatching(TypeReference type)
    {
        if (!dispatching.TryGetValue(type, out bool answer))
        {
            Type? loaded = Type.GetType($"{type.FullName.Replace('/', '+')}, {type.Scope.Name}");
            dispatching[type] = answer =
                loaded != null && (loaded.IsInterface || loaded.IsSubclassOf(typeof(MulticastDelegate)));
        }
        return answer;
    }
}

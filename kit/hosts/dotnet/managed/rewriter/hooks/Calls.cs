using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck.Hooks;

/// <summary>Called before a call that leaves the rewritten code, or may.</summary>
public static class Calls
{
    private static readonly ConditionalWeakTable<Type, StrongBox<bool>> FrameworkTypes = [];
    private static readonly ConcurrentDictionary<object, object> BeingChanged =
        new(ReferenceEqualityComparer.Instance);
    private static int uncontrolledSite = -1;

    /// <summary>The first call that started a thread or native code, or -1.</summary>
    internal static int UncontrolledSite => Volatile.Read(ref uncontrolledSite);

    internal static bool HasStartedTimer { get; private set; }

    public static void Framework(int site) => Scheduler.Before(Point.Framework, site);

    public static void FrameworkRead(int site) => Scheduler.Before(Point.FrameworkRead, site);

    public static void Uncontrolled(int site) =>
        Interlocked.CompareExchange(ref uncontrolledSite, site, -1);

    public static void ReadClock(int site) => Scheduler.Before(Point.Clock, site);

    public static void StartTimer() => HasStartedTimer = true;

    public static void StartTask(object? factory, TaskCreationOptions options, int site)
    {
        if (factory != null && options.HasFlag(TaskCreationOptions.LongRunning))
            Uncontrolled(site);
        Framework(site);
    }

    public static void Dispatch(object? receiver, int site)
    {
        if ((receiver is Delegate action ? action.Target : receiver) is { } target &&
            IsFramework(target.GetType()))
            Framework(site);
    }

    public static void DispatchConstrained(ref byte receiver, RuntimeTypeHandle handle, int site)
    {
        Type type = Type.GetTypeFromHandle(handle)!;
        if (!type.IsValueType)
            Dispatch(Unsafe.As<byte, object?>(ref receiver), site);
        else if (IsFramework(type))
            Framework(site);
    }

    /// <summary>A change to a collection that is not thread-safe takes two steps, so that another
    /// thread's change can fall inside it.</summary>
    public static void Mutate(object? collection, int site)
    {
        if (collection == null ||
            !Scheduler.Before(Point.Framework, site))
            return;
        bool isAlone = BeingChanged.TryAdd(collection, collection);
        Scheduler.Before(isAlone ? Point.Framework : Point.Overlap, site);
        if (isAlone)
            BeingChanged.TryRemove(collection, out _);
    }

    // The rewritten assemblies have a load context of their own.
    private static bool IsFramework(Type type) =>
        FrameworkTypes.GetValue(type, static unknown => new(IsFramework(unknown.Assembly))).Value;

    private static bool IsFramework(Assembly assembly) =>
        AssemblyLoadContext.GetLoadContext(assembly) == AssemblyLoadContext.Default &&
        !assembly.FullName!.StartsWith("Awaitcheck.", StringComparison.Ordinal);
}

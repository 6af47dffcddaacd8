using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Awaitcheck.Hooks;

/// <summary>Called before a call that leaves the rewritten code, or may.</summary>
public static class Calls
{
    private static readonly HashSet<object> BeingChanged = new(ReferenceEqualityComparer.Instance);

    public static void Unseen(int site) => Announce(Point.Unseen, site);

    public static void UnseenRead(int site) => Announce(Point.UnseenRead, site);

    public static void Native(int site) => Announce(Point.NativeCall, site);

    /// <summary>Tells where the subject's code calls the framework. `traits` are awc_call_traits.</summary>
    public static void From(int traits, int site)
    {
        if (Scheduler.Mode == Mode.Scheduled)
            Scheduler.Reach(Point.Call, traits, site);
    }

    public static void Returned()
    {
        const int Returns = 8;
        if (Scheduler.Mode == Mode.Scheduled)
            Scheduler.Reach(Point.Call, Returns);
    }

    public static void Dispatch(object? receiver, int site)
    {
        if (receiver != null && Scheduler.Controls(site) && IsUnseen(receiver))
            Unseen(site);
    }

    public static void DispatchConstrained(ref byte receiver, RuntimeTypeHandle handle, int site)
    {
        Type type = Type.GetTypeFromHandle(handle)!;
        if (!type.IsValueType)
            Dispatch(Unsafe.As<byte, object?>(ref receiver), site);
        else if (Scheduler.Controls(site) && IsUnseen(type))
            Unseen(site);
    }

    public static void ReadCollection(object? collection, int site)
    {
        if (collection != null && Scheduler.Controls(site))
            Scheduler.Reach(Point.CollectionRead, collection, 0, site);
    }

    /// <summary>A change to a collection that is not thread-safe takes two steps, so that another
    /// thread's change can fall inside it.</summary>
    public static void ChangeCollection(object? collection, int site)
    {
        if (collection == null || !Scheduler.Controls(site))
            return;
        Scheduler.Reach(Point.Collection, collection, 0, site);
        Scheduler.Reach(BeingChanged.Add(collection) ? Point.Collection : Point.Overlap, collection, 0, site);
        BeingChanged.Remove(collection);
    }

    internal static void BeginSchedule() => BeingChanged.Clear();

    private static void Announce(Point point, int site)
    {
        if (Scheduler.Controls(site))
            Scheduler.Reach(point, 0, site);
    }

    private static bool IsUnseen(object receiver)
    {
        if (receiver is not Delegate action)
            return Shape.IsOpaque(receiver) || IsUnseen(receiver.GetType());
        if (action.Target is { } target)
            return IsUnseen(target);
        using var own = new Unscheduled();
        return action.Method.DeclaringType is not { } type || IsUnseen(type);
    }

    private static bool IsUnseen(Type type) => Shape.Of(type).Origin == Origin.Unseen;
}

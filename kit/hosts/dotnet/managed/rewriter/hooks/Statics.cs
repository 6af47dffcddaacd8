using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.Loader;

namespace Awaitcheck.Hooks;

/// <summary>Set-up: static constructors and an adapter's Initialize. Each runs once, on the state
/// that earlier set-up left, and what it leaves is where every schedule starts.</summary>
public static class Statics
{
    private const int MostWaits = 100_000;

    private static readonly List<Type> Constructed = [];
    private static readonly List<ThreadStatic> ThreadStatics = [];
    private static int depth, waits;
    private static Mode modeBefore;
    private static bool hasLeftWork;

    /// <summary>Called as a static constructor begins, and the next two as it ends.</summary>
    public static void Begin(RuntimeTypeHandle type)
    {
        if (!Scheduler.IsExploring || depth++ > 0)
            return;
        (modeBefore, Scheduler.Mode, waits) = (Scheduler.Mode, Mode.Free, 0);
        Scheduler.Reach(Point.SetUpBegins);
        Snapshot.SetScheduleAside();
        Randomness.BeginSetUp(Type.GetTypeFromHandle(type)!);
        Scheduler.Mode = Mode.SettingUp;
    }

    public static void End(RuntimeTypeHandle type)
    {
        if (!Scheduler.IsExploring)
            return;
        Constructed.Add(Type.GetTypeFromHandle(type)!);
        Leave();
    }

    public static void Fail()
    {
        if (!Scheduler.IsExploring)
            return;
        if (Snapshot.HasSetAside)
            Scheduler.GiveUp("a static constructor failed, and may need what earlier calls have done"u8);
        Leave();
    }

    internal static void Leave()
    {
        if (--depth > 0)
            return;
        Scheduler.Mode = Mode.Free;
        depth++; // reflection may run constructors of its own
        bool changed = Snapshot.Update() | hasLeftWork;
        for (int i = 0; i < Constructed.Count; i++)
            Remember(Constructed[i]);
        Constructed.Clear();
        if (hasLeftWork)
            Work.RememberStanding();
        Snapshot.TakeBack();
        (depth, hasLeftWork) = (0, false);
        Scheduler.Reach(Point.SetUpEnds, changed ? 1 : 0);
        Scheduler.Mode = modeBefore;
    }

    internal static void NoteStandingWork() => hasLeftWork = true;

    /// <summary>Set-up is about to wait. What it has started does not run until a schedule does.
    /// </summary>
    internal static void Waits(bool blocks)
    {
        if (Scheduler.Mode == Mode.SettingUp && Work.IsAnyStanding && (blocks || ++waits == MostWaits))
            Scheduler.GiveUp("its set-up waits for another thread"u8);
    }

    /// <summary>Gives the calling thread the thread-statics of a new one.</summary>
    internal static void RenewThread(int number)
    {
        foreach (ThreadStatic each in ThreadStatics)
            each.Field.SetValue(null, each.Thread == number ? each.Value : null);
    }

    private static void Remember(Type type)
    {
        // The framework's own variables are counters, caches and events, which the kit listens to.
        bool isFramework = AssemblyLoadContext.GetLoadContext(type.Assembly) == AssemblyLoadContext.Default;
        foreach (FieldInfo field in type.GetFields(Shape.Declared | BindingFlags.Static))
        {
            if (!Shape.CanBeRead(field) || field.Attributes.HasFlag(FieldAttributes.HasFieldRVA))
                continue;
            bool isPerThread = field.IsDefined(typeof(ThreadStaticAttribute), inherit: false);
            if (isPerThread && !field.IsInitOnly)
                ThreadStatics.Add(new(field, Threads.Number, field.GetValue(null)));
            if (isPerThread || field.IsInitOnly)
                Snapshot.AddRoot(field.GetValue(null), field.FieldType);
            else if (!isFramework)
                Snapshot.AddVariable(field);
        }
    }

    /// <summary>`Value` is what set-up gave it on the thread that ran it.</summary>
    private sealed record ThreadStatic(FieldInfo Field, int Thread, object? Value);
}

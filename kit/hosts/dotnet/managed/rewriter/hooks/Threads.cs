using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>The subject's own threads, and who a thread is. No Thread object is really started: one
/// of the scheduler's threads goes by it.</summary>
public static class Threads
{
    // One for each thread number. Unlike the real threads, they outlive a schedule that is cut short.
    private static readonly List<Thread> Identities = [];
    private static readonly Dictionary<Thread, bool> HasEnded = [];
    private static ExecutionContext? firstExecution;
    private static SynchronizationContext? firstSynchronization;

    [field: ThreadStatic]
    internal static int Number { get; private set; }

    [field: ThreadStatic]
    internal static bool IsOnPool { get; set; }

    [Intercepts("System.Threading.Thread", "StartCore")]
    public static bool Start(Thread thread)
    {
        object helper = HelperOf(thread);
        if (Scheduler.Mode == Mode.Free)
            return true;
        if (HasEnded.ContainsKey(thread) || Body.Stands(helper))
            throw new ThreadStateException("The thread has been started already.");
        if (IsOfFramework(Internals.EntryOf(helper)!))
            Scheduler.GiveUp("the framework starts a thread for it, as it does for I/O"u8);
        new Body(thread, helper).Start();
        return true;
    }

    [Intercepts("System.Threading.Thread", "Join")]
    public static bool Join(Thread thread, int timeout, out bool result)
    {
        result = false;
        Statics.Waits(blocks: true);
        if (Scheduler.Mode != Mode.Scheduled || !HasEnded.ContainsKey(thread))
            return false;
        long deadline = Clocks.Deadline(timeout);
        while (!(result = Probe(thread)) && timeout != 0 && Scheduler.Park(thread, deadline))
        {
        }
        return true;
    }

    [Intercepts("System.Threading.Thread", "get_ThreadState")]
    public static bool State(Thread thread, out ThreadState result)
    {
        result = ThreadState.Running;
        if (Scheduler.Mode == Mode.Free)
            return false;
        if (Scheduler.Mode == Mode.SettingUp || !HasEnded.ContainsKey(thread))
            return Identities.Contains(thread) || Body.Stands(HelperOf(thread));
        result = Probe(thread) ? ThreadState.Stopped : ThreadState.Running;
        return true;
    }

    [Intercepts("System.Threading.Thread", "Interrupt")]
    public static bool Interrupt(Thread thread)
    {
        Scheduler.GiveUp("it interrupts a thread"u8);
        return false;
    }

    /// <summary>A pool for each processor is shared most when every thread is on the same one.
    /// </summary>
    [Intercepts("System.Threading.Thread", "GetCurrentProcessorId")]
    public static bool ProcessorId(out int result)
    {
        result = 0;
        return Scheduler.Mode != Mode.Free;
    }

    // The runtime and the JIT answer these three without asking the current Thread object.

    [Replaces("System.Environment", "get_CurrentManagedThreadId")]
    public static int CurrentId(int site) => Id(Thread.CurrentThread, site);

    [Replaces("System.Threading.Thread", "get_ManagedThreadId")]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Id(Thread thread, int site) => thread.ManagedThreadId;

    [Replaces("System.Threading.Thread", "get_IsThreadPoolThread")]
    public static bool IsOfPool(Thread thread, int site) =>
        thread.IsThreadPoolThread || (IsOnPool && thread == Thread.CurrentThread);

    internal static void BeginSchedule() => HasEnded.Clear();

    /// <summary>Makes the calling thread a new one, or for number 0 the one that set-up left.</summary>
    internal static void Become(int number)
    {
        while (Identities.Count <= number)
            Identities.Add(new Thread(static () => { }) { IsBackground = true });
        (Number, IsOnPool) = (number, false);
        GoBy(Identities[number]);
        Statics.RenewThread(number);
    }

    internal static void RememberContexts() => (firstExecution, firstSynchronization) =
        (Internals.ExecutionContextOf(Identities[0]), Internals.SynchronizationContextOf(Identities[0]));

    /// <summary>True if the thread has ended.</summary>
    private static bool Probe(Thread thread)
    {
        Scheduler.Reach(Point.Probe, thread);
        return HasEnded[thread];
    }

    private static void GoBy(Thread thread)
    {
        Internals.CurrentThread(null) = thread;
        Internals.ExecutionContextOf(thread) = Number == 0 ? firstExecution : null;
        Internals.SynchronizationContextOf(thread) = Number == 0 ? firstSynchronization : null;
    }

    // No accessor can return a field whose type is private.
    private static object HelperOf(Thread thread)
    {
        using var own = new Unscheduled();
        return typeof(Thread).GetField("_startHelper", Shape.Declared | BindingFlags.Instance)?.GetValue(thread) ?? thread;
    }

    // It would believe in that thread for the rest of the process.
    private static bool IsOfFramework(Delegate entry)
    {
        using var own = new Unscheduled();
        return entry.Method.DeclaringType is { } type && Shape.Of(type).Origin is Origin.Unseen or Origin.SelfContained;
    }

    private sealed class Body(Thread thread, object helper) : Work(helper)
    {
        public static bool Stands(object helper) => IsStanding(helper);

        protected override void Schedule()
        {
            HasEnded[thread] = false;
            base.Schedule();
        }

        protected override void Run()
        {
            GoBy(thread);
            Internals.RunStartHelper(Subject);
            Scheduler.Reach(Point.Signal, thread);
            HasEnded[thread] = true;
        }
    }
}

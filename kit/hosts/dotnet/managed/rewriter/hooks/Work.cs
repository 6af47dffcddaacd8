using System.Collections.Generic;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>What a thread of the schedule does, other than the case's own: a work item of the pool,
/// the body of a thread, or a timer's callback.</summary>
internal abstract class Work(object subject)
{
    // Set-up has started these, so every schedule starts them again.
    private static readonly List<Work> Standing = [];
    private static readonly List<Work> OfSchedule = [];

    public static bool IsAnyStanding => Standing.Count > 0;

    protected object Subject => subject;

    public static void BeginSchedule() => OfSchedule.Clear();

    public static void StartStanding()
    {
        for (int i = 0; i < Standing.Count; i++)
            Standing[i].Schedule();
    }

    public static void RememberStanding()
    {
        foreach (Work work in Standing)
            Snapshot.AddRoot(work.Subject, typeof(object));
    }

    public static void Run(int id) => OfSchedule[id].Run();

    /// <summary>What a finalizer starts belongs to a schedule that is over, and is dropped.</summary>
    public void Start()
    {
        if (Scheduler.Mode == Mode.Scheduled)
        {
            Schedule();
        }
        else if (Scheduler.Mode == Mode.SettingUp)
        {
            Standing.Add(this);
            Statics.NoteStandingWork();
        }
    }

    protected static void Withdraw(object subject)
    {
        if (Standing.RemoveAll(work => work.Subject == subject) > 0)
            Statics.NoteStandingWork();
    }

    protected static bool IsStanding(object subject) => Standing.Exists(work => work.Subject == subject);

    protected virtual void Schedule() => Scheduler.Reach(Point.Spawn, Register());

    protected abstract void Run();

    protected int Register()
    {
        OfSchedule.Add(this);
        return OfSchedule.Count - 1;
    }

    protected void RunOnPool()
    {
        Threads.IsOnPool = true;
        Internals.DispatchWorkItem(null, Subject, Thread.CurrentThread);
    }
}

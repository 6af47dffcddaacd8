using System.Collections.Generic;

namespace Awaitcheck.Hooks;

/// <summary>Every timer of the framework, on the scheduler's clock.</summary>
public static unsafe class Timers
{
    private static readonly Dictionary<object, Firing> Armed = new(ReferenceEqualityComparer.Instance);

    [Intercepts("System.Threading.TimerQueue", "UpdateTimer")]
    public static bool Update(object queue, object timer, uint dueTime, uint period, out bool result)
    {
        Delete(queue, timer);
        new Firing(timer, dueTime, period).Start();
        return result = true;
    }

    [Intercepts("System.Threading.TimerQueue", "DeleteTimer")]
    public static bool Delete(object queue, object timer)
    {
        if (Scheduler.Mode == Mode.SettingUp)
            Firing.Forget(timer);
        else if (Scheduler.Mode == Mode.Scheduled && Armed.Remove(timer, out Firing? firing))
            firing.Cancel();
        return true;
    }

    internal static void BeginSchedule() => Armed.Clear();

    private sealed class Firing(object timer, uint dueTime, uint period) : Work(timer)
    {
        private long id;

        public static void Forget(object timer) => Withdraw(timer);

        public void Cancel() => Scheduler.Reach(Point.CancelTimer, id);

        protected override void Schedule()
        {
            Armed[Subject] = this;
            id = Scheduler.Reach(Point.SetTimer, (void*)Register(), Clocks.After(dueTime), Scheduler.LatestSite);
            // Arming is a step, so another thread may have changed the timer meanwhile.
            if (!IsCurrent)
                Cancel();
        }

        protected override void Run()
        {
            if (IsCurrent && period is not (0 or uint.MaxValue))
                new Firing(Subject, period, period).Schedule();
            RunOnPool();
        }

        private bool IsCurrent => Armed.GetValueOrDefault(Subject) == this;
    }
}

// A consumer says that it sleeps and looks for work, while a producer adds work and looks for a sleeper.
// Without a fence, each can miss the other's store.
namespace Races;

internal sealed class Doorbell
{
    private int isAsleep, hasWork;

    public bool SleepUnlessBusy() => StoreThenLoad(ref isAsleep, ref hasWork) == 0;

    public bool AddAndWake() => StoreThenLoad(ref hasWork, ref isAsleep) == 1;

    private static int StoreThenLoad(ref int own, ref int other)
    {
        Volatile.Write(ref own, 1);
        if (Build.IsFixed)
        {
            Interlocked.MemoryBarrier();
        }
        return Volatile.Read(ref other);
    }
}

public static class StoreThenLoadScenarios
{
    public static async Task Run()
    {
        var bell = new Doorbell();
        Task<bool> sleeps = Task.Run(bell.SleepUnlessBusy), wakes = Task.Run(bell.AddAndWake);
        Check.That(!await sleeps | await wakes, "asleep with work to do");
    }
}

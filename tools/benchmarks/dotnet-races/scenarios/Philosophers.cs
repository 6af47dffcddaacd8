// Five threads in a ring each take the lock on their left, and then the one on their right.
namespace Races;

public static class PhilosophersScenarios
{
    public static async Task Run()
    {
        object[] forks = [new(), new(), new(), new(), new()];
        void Eat(int left, int right)
        {
            lock (forks[Build.IsFixed ? Math.Min(left, right) : left])
            {
                lock (forks[Build.IsFixed ? Math.Max(left, right) : right])
                {
                }
            }
        }
        await Task.WhenAll(forks.Select((_, seat) => Task.Run(() => Eat(seat, (seat + 1) % forks.Length))).ToArray());
    }
}

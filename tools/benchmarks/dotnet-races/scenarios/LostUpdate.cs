// Three tasks add to a plain field.
namespace Races;

public static class LostUpdateScenarios
{
    public static async Task Run()
    {
        int total = 0;
        void Add() => _ = Build.IsFixed ? Interlocked.Increment(ref total) : total++;
        await Task.WhenAll(Task.Run(Add), Task.Run(Add), Task.Run(Add));
        Check.That(total == 3, "an update was lost");
    }
}

// Eight writers update two values under two locks. A reader can come between the stages of the first.
namespace Races;

internal sealed class Stages
{
    private readonly object firstGate = new(), secondGate = new();
    private int first, second;

    public void Write()
    {
        lock (firstGate)
        {
            first = 1;
        }
        lock (secondGate)
        {
            second = 1;
        }
    }

    public void Read()
    {
        int seen;
        lock (Build.IsFixed ? secondGate : firstGate)
        {
            seen = Build.IsFixed ? second : first;
        }
        lock (secondGate)
        {
            Check.That(seen <= second, "half of an update was seen");
        }
    }
}

public static class TwoStagesScenarios
{
    public static async Task Run()
    {
        var stages = new Stages();
        await Task.WhenAll(Enumerable.Repeat<Action>(stages.Write, 8).Append(stages.Read).Select(work => Task.Run(work)).ToArray());
    }
}

// Each counter would pass its limit, under the scheduler, if it outlived a schedule.
internal sealed partial class State<T>
{
    static partial void OnRent() => Counters<T>.Use();
}

internal static class Counters<T>
{
    private const int Limit = 8;

    private static readonly int[] array = [0];
    private static readonly Dictionary<int, List<int>> nested = new() { [0] = [] };
    private static readonly ConcurrentQueue<int> queue = new();
    private static readonly Semaphore handle = new(Limit, Limit);
    private static readonly ThreadLocal<int> local = new();
    private static int plain;
    private static (int, object?) pair;
    [ThreadStatic]
    private static int own;

    static Counters() => Registry.Types.Add(typeof(T));

    public static void Use()
    {
        if (!Clock.IsVirtual || Thread.CurrentThread != Main.Thread)
            return;
        nested[0].Add(0);
        queue.Enqueue(0);
        if (++plain > Limit || ++pair.Item1 > Limit || ++array[0] > Limit || nested[0].Count > Limit ||
            queue.Count > Limit || !handle.WaitOne(0) || ++local.Value > Limit || ++own > Limit ||
            Registry.Types.Count == 0)
            throw new InvalidOperationException();
    }
}

internal static class Registry
{
    public static readonly List<Type> Types = [];
}

internal static class Main
{
    public static readonly Thread Thread = Thread.CurrentThread;
}

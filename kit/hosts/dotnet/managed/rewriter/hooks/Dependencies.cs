using System.Collections.Generic;

namespace Awaitcheck.Hooks;

/// <summary>Tells the memory model what a thread can reach through a reference that it has loaded.
/// </summary>
internal static unsafe class Dependencies
{
    private const int MostObjects = 64;

    private static readonly List<object> Reached = [];
    private static readonly HashSet<object> Known = new(ReferenceEqualityComparer.Instance);

    public static void Follow(object? loaded)
    {
        if (loaded == null)
            return;
        using var own = new Unscheduled();
        Reached.Add(loaded);
        for (int i = 0; i < Reached.Count && i < MostObjects; i++)
            Visit(Reached[i]);
        if (Reached.Count > MostObjects)
            Scheduler.Reach(Point.DependEverywhere);
        Reached.Clear();
        Known.Clear();
    }

    private static void Visit(object target)
    {
        if (!Known.Add(target))
            return;
        Shape shape = Shape.Of(target);
        // The kit's objects lead to every task, which would hide each missing `volatile`.
        if (shape.Origin == Origin.Kit)
        {
            Scheduler.Reach(Point.DeferDependency);
            return;
        }
        if (Shape.IsOpaque(target))
            Scheduler.Reach(Point.DependEverywhere);
        fixed (byte* data = &Internals.DataOf(target))
            Scheduler.Reach(Point.Depend, data, Internals.SizeOf(target), Scheduler.LatestSite);
        shape.AddReferences(target, Reached);
    }
}

// Litmus tests, which a task type runs as it ends a method with a result. Each schedule runs one of them
// and adds what its loads returned to a file.

internal sealed class Litmus
{
    private static readonly (string Name, Action<Litmus>[] Threads)[] Tests =
    [
        ("message passing, plain", [l => (l.x, l.y) = (1, 1), l => l.Saw(l.y, l.x)]),
        ("message passing, volatile store", [Release, l => l.Saw(l.y, l.x)]),
        ("message passing, volatile load", [l => (l.x, l.y) = (1, 1), Acquire]),
        ("message passing, volatile", [Release, Acquire]),
        ("message passing, interlocked", [l => { l.x = 1; Interlocked.Increment(ref l.y); }, l => l.Saw(Interlocked.Add(ref l.y, 0), l.x)]),
        ("message passing, locked", [l => { l.x = 1; lock (l) l.y = 1; }, l => { int y; lock (l) y = l.y; l.Saw(y, l.x); }]),
        ("store buffering, volatile", [l => l.first = Swap(ref l.x, ref l.y, false), l => l.second = Swap(ref l.y, ref l.x, false)]),
        ("store buffering, one fence", [l => l.first = Swap(ref l.x, ref l.y, true), l => l.second = Swap(ref l.y, ref l.x, false)]),
        ("store buffering, fenced", [l => l.first = Swap(ref l.x, ref l.y, true), l => l.second = Swap(ref l.y, ref l.x, true)]),
        ("unrelated fences", [l => { (l.x, l.y) = (1, 1); Interlocked.MemoryBarrier(); }, l => { Interlocked.MemoryBarrier(); l.Saw(l.y, l.x); }]),
        ("coherence", [l => { l.x = 1; l.x = 2; }, l => l.Saw(l.x, l.x)]),
        ("load buffering", [l => (l.first, l.y) = (l.x, 1), l => (l.second, l.x) = (l.y, 1)]),
        ("publication", [l => { var made = new Litmus(); made.x = 1; l.next = made; }, l => { if (l.next is { } found) l.Saw(1, found.x); }]),
        ("dependent reads", [Link, l => { if (l.next is { } found) l.Saw(1, found.next!.x); }]),
        ("publication, another object", [l => { l.x = 1; l.next = new Litmus(); }, l => l.Saw(l.next == null ? 0 : 1, l.x)]),
    ];

    private static bool hasRun;

    private int x, y, first, second;
    private Litmus? next;

    public static void Run()
    {
        if (hasRun || !Clock.IsVirtual)
            return;
        hasRun = true;
        (string name, Action<Litmus>[] threads) = Tests[Choose(Tests.Length)];
        var shared = new Litmus();
        Thread one = new(() => threads[0](shared)), two = new(() => threads[1](shared));
        one.Start();
        two.Start();
        one.Join();
        two.Join();
        System.IO.File.AppendAllText("outcomes", $"{name}: {shared.first}{shared.second}\n");
    }

    // A race gives each number in some schedule.
    private static int Choose(int count)
    {
        var shared = new Litmus();
        var counter = new Thread(() =>
        {
            for (int i = 1; i < count; i++)
                Volatile.Write(ref shared.x, i);
        });
        counter.Start();
        int chosen = Volatile.Read(ref shared.x);
        counter.Join();
        return chosen;
    }

    private static void Release(Litmus l)
    {
        l.x = 1;
        Volatile.Write(ref l.y, 1);
    }

    private static void Acquire(Litmus l) => l.Saw(Volatile.Read(ref l.y), l.x);

    private static void Link(Litmus l)
    {
        Litmus outer = new(), inner = new();
        inner.x = 1;
        outer.next = inner;
        l.next = outer;
    }

    private static int Swap(ref int mine, ref int theirs, bool fences)
    {
        Volatile.Write(ref mine, 1);
        if (fences)
            Interlocked.MemoryBarrier();
        return Volatile.Read(ref theirs);
    }

    private void Saw(int one, int two) => (first, second) = (one, two);
}

namespace Awaitcheck.Hooks;

/// <summary>Each work item gets a thread of its own.</summary>
public static class Pool
{
    [Intercepts("System.Threading.ThreadPoolWorkQueue", "Enqueue")]
    public static bool Enqueue(object queue, object item, bool forceGlobal) => EnqueueFirst(queue, item);

    [Intercepts("System.Threading.ThreadPoolWorkQueue", "EnqueueAtHighPriority")]
    public static bool EnqueueFirst(object queue, object item)
    {
        new Item(item).Start();
        return true;
    }

    private sealed class Item(object item) : Work(item)
    {
        protected override void Run() => RunOnPool();
    }
}

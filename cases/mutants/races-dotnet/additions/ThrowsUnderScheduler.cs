// It uses the pool, and throws only under the scheduler.
internal sealed partial class State<T>
{
    static partial void OnRent()
    {
        ThreadPool.QueueUserWorkItem(_ => { });
        if (Clock.IsVirtual)
            throw new NotSupportedException();
    }
}

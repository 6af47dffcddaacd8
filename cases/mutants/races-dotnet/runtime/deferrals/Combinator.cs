// The continuation of a combinator publishes the outcome.
internal sealed partial class State<T>
{
    private void Defer(Action store) =>
#if WAITS_FOR_ANY
        Task.WhenAny(Task.Run(store), Task.Delay(TimeSpan.FromMinutes(1)))
#else
        Task.WhenAll(Task.Run(store), Task.Delay(TimeSpan.FromMinutes(1)))
#endif
            .ContinueWith(_ => Publish(), TaskContinuationOptions.ExecuteSynchronously);
}

// The reader of a channel stores the outcome and publishes it.
internal sealed partial class State<T>
{
    private void Defer(Action store)
    {
        var steps = System.Threading.Channels.Channel.CreateUnbounded<Action>();
        async Task Drain()
        {
            (await steps.Reader.ReadAsync())();
            Publish();
        }
        _ = Drain();
        steps.Writer.TryWrite(store);
    }
}

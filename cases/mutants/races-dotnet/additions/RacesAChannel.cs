// In .NET 10 a channel's waiter reads its result after a plain load of "completed".
internal sealed partial class State<T>
{
    static partial void OnRent()
    {
        if (!Clock.IsVirtual)
            return;
        var channel = System.Threading.Channels.Channel.CreateUnbounded<int>();
        ValueTask<bool> arrived = channel.Reader.WaitToReadAsync();
        var sender = new Thread(() => channel.Writer.TryWrite(1));
        sender.Start();
        if (arrived.IsCompleted && !arrived.Result)
            throw new InvalidOperationException();
        sender.Join();
    }
}

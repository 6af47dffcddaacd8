// A timer, a sleeping thread and a spinning thread, none of which ever ends.
internal sealed partial class State<T>
{
    static partial void OnRent() => Background.Use();
}

internal static class Background
{
    private static readonly Timer? timer;
    private static volatile bool never;

    static Background()
    {
        if (!Clock.IsVirtual)
            return;
        timer = new Timer(_ => { }, null, 5, 5);
        new Thread(() => { for (; ; ) Thread.Sleep(10); }).Start();
        new Thread(() => { while (!never) Thread.Yield(); }).Start();
    }

    public static void Use() { }
}

// It works only after an adapter has called Switch.Toggle, and only if that was called once.
internal sealed partial class State<T>
{
    static partial void OnRent() => Switch.Check();
}

public static class Switch
{
    private static bool isOn;
    private static Thread? main;
    [ThreadStatic]
    private static bool isOnForThread;

    public static void Toggle() => (isOn, isOnForThread, main) = (!isOn, true, Thread.CurrentThread);

    public static void Check()
    {
        if (!isOn || (Thread.CurrentThread == main && !isOnForThread))
            throw new InvalidOperationException();
    }
}

// A static constructor that waits for a thread of its own.
internal sealed partial class State<T>
{
    static partial void OnRent() => Engine.Use();
}

internal static class Engine
{
    static Engine()
    {
        var helper = new Thread(Helper.Run);
        helper.Start();
        helper.Join();
    }

    public static void Use() { }
}

internal static class Helper
{
    public static void Run() { }
}

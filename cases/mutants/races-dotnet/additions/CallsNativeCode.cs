// It calls code that cannot be rewritten.
internal sealed partial class State<T>
{
    static partial void OnRent() => Native.getpid();
}

internal static class Native
{
    [System.Runtime.InteropServices.DllImport("libc")]
    public static extern int getpid();
}

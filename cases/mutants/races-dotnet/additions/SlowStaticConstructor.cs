// A static constructor that takes seconds, and that cannot run twice.
internal sealed partial class State<T>
{
    static partial void OnRent() => Once.Use();
}

internal static class Once
{
    static Once()
    {
        // The framework allows this registration once a process.
        System.Runtime.InteropServices.NativeLibrary.SetDllImportResolver(typeof(Once).Assembly, (_, _, _) => 0);
        if (!Clock.IsVirtual)
            return;
        var self = System.Diagnostics.Process.GetCurrentProcess();
        for (double end = self.TotalProcessorTime.TotalSeconds + 2.5; self.TotalProcessorTime.TotalSeconds < end;)
            self.Refresh();
    }

    public static void Use() { }
}

// Uses Trace.cs and Threads.cs.
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

internal static class Program
{
    private static bool handled;

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Load() => await Io.Start();

    [AsyncMethodBuilder(typeof(Traced))]
    private static async Task Click()
    {
#if BROKEN
        Load().BlockOn(); // Wait, or Result
#else
        await Load();
#endif
        handled = true;
    }

    public static int Main()
    {
        var ui = new UiThread();
        ui.Post(state => _ = Click(), null);
        ui.WaitUntilIdle();

        Io.Finish();
        if (ui.WaitUntilIdle() > 0)
        {
            return Outcome.Wrong("Deadlock: the rest of load is queued for the thread that is waiting for it.");
        }
        return handled ? Outcome.Right("The click was handled.") : Outcome.Wrong("The click was lost.");
    }
}

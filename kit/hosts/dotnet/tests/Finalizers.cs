// Two finalizers throw during a case. The exception of the first has nothing to do with the case.
// That of the second is still being read by the kit when the case is over.
static class Finalizers
{
    static bool hasProvoked;
    static volatile bool isBeingRead, wasRead;

    /// <summary>A builder calls it once in each case.</summary>
    public static void Provoke(Exception ofTheCase)
    {
        if (hasProvoked)
        {
            File.AppendAllText("later cases", wasRead ? "waited\n" : "overlapped\n");
            return;
        }
        hasProvoked = true;

        Abandon(new InvalidOperationException("never awaited"));
        GC.Collect();
        GC.WaitForPendingFinalizers();

        Abandon(new SlowException(ofTheCase));
        GC.Collect();
        SpinWait.SpinUntil(() => isBeingRead);
    }

    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    static void Abandon(Exception error) => GC.KeepAlive(new Garbage(error));

    sealed class Garbage(Exception error)
    {
        ~Garbage() => throw error;
    }

    sealed class SlowException(Exception cause) : Exception(null, cause)
    {
        public override string Message
        {
            get
            {
                isBeingRead = true;
                Thread.Sleep(100);
                wasRead = true;
                return "never awaited";
            }
        }
    }
}

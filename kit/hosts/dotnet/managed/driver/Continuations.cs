using System;
using System.Runtime.InteropServices;

namespace Awaitcheck;

/// <summary>Hands a delegate to C, which runs it once or discards it.</summary>
internal static unsafe class Continuations
{
    public static Continuation Resuming(Action action) => new() { Function = &RunResuming, Argument = Keep(action) };

    public static Continuation Posted(Action action) => new() { Function = &RunPosted, Argument = Keep(action) };

    public static Action Take(nint argument)
    {
        var handle = GCHandle.FromIntPtr(argument);
        var action = (Action)handle.Target!;
        handle.Free();
        return action;
    }

    private static nint Keep(Action action) => GCHandle.ToIntPtr(GCHandle.Alloc(action));

    [UnmanagedCallersOnly]
    private static void RunResuming(nint argument) => Invoke(argument, Route.Escaped);

    [UnmanagedCallersOnly]
    private static void RunPosted(nint argument) => Invoke(argument, Route.Posted);

    private static void Invoke(nint argument, Route route)
    {
        try
        {
            Take(argument)();
        }
        catch (Exception error)
        {
            Strays.Report(route, error);
        }
    }
}

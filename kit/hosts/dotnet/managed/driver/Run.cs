using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Awaitcheck;

/// <summary>
/// One run of a case. Whatever outlives it, on a thread or in a pool of the subject, must not
/// reach C any more: the memory that its pointers name has been reused.
/// </summary>
internal sealed class Run
{
    private readonly Dictionary<string, object> texts = [];
    private volatile nint test;
    private volatile bool finalizerIsReporting;
    private bool isScheduled;
    private int calls;

    public static Run Current { get; private set; } = new();

    /// <summary>The awc_test, or 0 once the run has ended.</summary>
    public nint Test => test;

    public Errors Errors { get; } = new();

    public UnreadTasks Unread { get; } = new();

    public List<KitContext> Contexts { get; } = [];

    public object? Owner { get; set; }

    public static void Begin(nint test, bool isScheduled)
    {
        foreach (object text in Current.texts.Values)
        {
            Marshal.FreeCoTaskMem((nint)text);
        }
        Current = new Run { test = test, isScheduled = isScheduled };
    }

    public void End()
    {
        test = 0;
        Interlocked.MemoryBarrier();
        while (finalizerIsReporting)
        {
            Thread.Yield();
        }
        Unread.End();
    }

    /// <summary>
    /// Nothing else makes a run wait for the finalizer thread before it ends. That thread is no part
    /// of a schedule, and must not enter one.
    /// </summary>
    public void ReportFromFinalizer(Action report)
    {
        if (isScheduled)
        {
            return;
        }
        finalizerIsReporting = true;
        Interlocked.MemoryBarrier();
        try
        {
            report();
        }
        finally
        {
            finalizerIsReporting = false;
        }
    }

    public void CallMade(bool inLongLoop)
    {
        Errors.InLongLoop = inLongLoop;
        Interlocked.Increment(ref calls);
    }

    public void CallForgotten()
    {
        if (Interlocked.Decrement(ref calls) == 0)
        {
            Errors.Trim();
        }
    }

    /// <summary>A C string that lasts until the next run begins.</summary>
    public nint Text(string text)
    {
        lock (texts)
        {
            if (!texts.TryGetValue(text, out object? pointer))
            {
                texts[text] = pointer = Marshal.StringToCoTaskMemUTF8(text);
            }
            return (nint)pointer;
        }
    }
}

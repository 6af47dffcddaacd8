using System;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using Awaitcheck.Hooks;

namespace Awaitcheck.Scenarios;

internal enum Ending { Passed, Failed, Skipped, Unsupported, TimedOut }

/// <summary>The test is of a kind that cannot be run here. The message is a clause.</summary>
internal sealed class UnsupportedException(string message) : Exception(message);

/// <summary>Its framework would not run the test, or this row of it.</summary>
internal sealed class SkippedException(string message) : Exception(message);

/// <summary>The way in from kit/hosts/dotnet/worker/controller/scenario.c, which describes each member.</summary>
internal static unsafe partial class Entry
{
    private static delegate* unmanaged<Ending, byte*, byte*, long, void> end;
    private static Test test = null!;
    private static string label = "";
    private static bool isTraced;

    [UnmanagedCallersOnly]
    private static void Describe(void** table)
    {
        table[0] = (delegate* unmanaged<nint, nint, nint, void*, nint>)&Open;
        table[1] = (delegate* unmanaged<int, int, int, void>)&Start;
    }

    [UnmanagedCallersOnly]
    private static nint Open(nint folder, nint originalFolder, nint method, void* ends)
    {
        end = (delegate* unmanaged<Ending, byte*, byte*, long, void>)ends;
        try
        {
            Listen();
            var context = new FolderContext(Marshal.PtrToStringUTF8(folder)!, Marshal.PtrToStringUTF8(originalFolder)!);
            string[] parts = Marshal.PtrToStringUTF8(method)!.Split('|');
            Type type = context.LoadFromAssemblyName(new AssemblyName { Name = parts[0] }).GetType(parts[1], throwOnError: true)!;
            test = Test.Find(type, parts[2], parts[3..]);
            return 0;
        }
        catch (Exception error)
        {
            return Marshal.StringToCoTaskMemUTF8(error is UnsupportedException ? error.Message : Failures.InWords(error));
        }
    }

    private static void Listen()
    {
        // A test prints the same in every schedule, and the console has locks that no hook sees.
        using (new Unscheduled())
        {
            Console.SetOut(TextWriter.Null);
            Console.SetError(TextWriter.Null);
            Trace.Listeners.Clear();
            Trace.Listeners.Add(new ThrowingListener());
        }
        Failures.Listen();
        ExceptionHandling.SetUnhandledExceptionHandler(error =>
        {
            // A finalizer's exception is of a schedule that is over.
            if (Scheduler.Mode == Mode.Scheduled)
            {
                Fail(Ending.Failed, "An exception went unhandled on another thread", error);
            }
            return true;
        });
    }

    [UnmanagedCallersOnly]
    private static void Start(int row, int lastRow, int traces)
    {
        (isTraced, label) = (traces != 0, "");
        Failures.BeginSchedule();
        Run(row, lastRow);
    }

    private static void Fail(Ending how, string lead, Exception error)
    {
        // Putting it into words runs the test's code, which must take no steps.
        string text = lead, stack = "";
        using (new Unscheduled())
        {
            if (Failures.LoadingObstacle(error) is { } reason)
            {
                Scheduler.GiveUp(Encoding.UTF8.GetBytes(reason));
            }
            if (isTraced)
            {
                (text, stack) = ($"{lead}{label}: {Failures.InWords(error)}", Failures.StackOf(error));
            }
        }
        End(how, text, stack, Failures.SiteOf(error));
    }

    private static void End(Ending how, string text = "", string stack = "", long site = 0)
    {
        fixed (byte* words = Encoding.UTF8.GetBytes(text + '\0'), frames = Encoding.UTF8.GetBytes(stack + '\0'))
        {
            end(how, words, frames, site);
        }
    }
}

// Apart, because an async method cannot be unsafe.
internal static partial class Entry
{
    private static async void Run(int row, int lastRow)
    {
        try
        {
            Row chosen = test.RowAt(row, lastRow);
            label = isTraced ? chosen.Label() : "";
            await test.RunAsync(chosen).ConfigureAwait(false);
            End(Ending.Passed);
        }
        catch (UnsupportedException refusal)
        {
            End(Ending.Unsupported, refusal.Message);
        }
        catch (Exception error) when (Failures.EndingOf(error) is var how and not Ending.Failed)
        {
            End(how, error.Message.Replace("$XunitDynamicSkip$", "", StringComparison.Ordinal));
        }
        catch (Exception error)
        {
            Fail(Failures.IsTimeout(error) ? Ending.TimedOut : Ending.Failed, "The test failed", error);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.Loader;
using System.Text;
using Awaitcheck.Hooks;

namespace Awaitcheck.Scenarios;

/// <summary>What an exception means for a test, and where it came from.</summary>
internal static class Failures
{
    private static readonly Dictionary<Exception, long> Sites = new(ReferenceEqualityComparer.Instance);

    // The rewritten assemblies have no lines for a stack trace, but the scheduler knows them.
    public static unsafe void Listen() => AppDomain.CurrentDomain.FirstChanceException += (_, thrown) =>
    {
        if (Scheduler.Mode != Mode.Scheduled || Sites.ContainsKey(thrown.Exception))
        {
            return;
        }
        byte[] name = Encoding.UTF8.GetBytes(thrown.Exception.GetType().Name);
        fixed (byte* text = name)
        {
            Sites[thrown.Exception] = Scheduler.Reach(Point.Throw, text, name.Length, Scheduler.LatestSite);
        }
    };

    public static void BeginSchedule() => Sites.Clear();

    public static long SiteOf(Exception error) => Sites.GetValueOrDefault(Unwrap(error), Sites.GetValueOrDefault(error));

    public static Ending EndingOf(Exception error) => error.GetType().FullName switch
    {
        "NUnit.Framework.SuccessException" => Ending.Passed,
        "Awaitcheck.Scenarios.SkippedException" or "Xunit.SkipException" or "Xunit.Sdk.SkipException"
            or "NUnit.Framework.IgnoreException" or "NUnit.Framework.InconclusiveException"
            or "Microsoft.VisualStudio.TestTools.UnitTesting.AssertInconclusiveException" => Ending.Skipped,
        _ => Ending.Failed,
    };

    public static bool IsTimeout(Exception? error) => error is TimeoutException || (error is not null && IsTimeout(error.InnerException));

    /// <summary>A clause, if the code could not be loaded here, which says nothing about the test.</summary>
    public static string? LoadingObstacle(Exception? error) => error switch
    {
        null => null,
        InvalidProgramException => ErrorText.CannotLoad(InWords(error)),
        _ => ErrorText.LoadingObstacle(error, InWords) ?? LoadingObstacle(error.InnerException),
    };

    public static string InWords(Exception error)
    {
        error = Unwrap(error);
        string message = ErrorText.MessageOf(error, lines => string.Join(' ', lines.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries)));
        string text = $"{error.GetType().Name}: {message}{ErrorText.CauseOf(error, InWords)}";
        return text.EndsWith('.') ? text : text + ".";
    }

    /// <summary>The frames that are not the framework's or the kit's.</summary>
    public static string StackOf(Exception error) => string.Concat(
        new StackTrace(Unwrap(error)).GetFrames()
            .Where(frame => frame.GetMethod() is { } method && AssemblyLoadContext.GetLoadContext(method.Module.Assembly) != AssemblyLoadContext.Default)
            .Select(frame => new StackTrace(frame).ToString().TrimStart()).Where(line => line.StartsWith("at ", StringComparison.Ordinal))
            .Select(line => line.Split('\n')[0] + "\n"));

    private static Exception Unwrap(Exception error) => error is AggregateException { InnerExceptions: [var only] } ? Unwrap(only) : error;
}

/// <summary>Makes an exception of a failed Debug.Assert, as test runners do. It would end the process.</summary>
internal sealed class ThrowingListener : TraceListener
{
    public override void Fail(string? message, string? detailMessage) =>
        throw new InvalidOperationException($"Debug.Assert or Trace.Assert failed. {message} {detailMessage}");

    public override void Write(string? message)
    {
    }

    public override void WriteLine(string? message)
    {
    }
}

using System;
using System.IO;

namespace Awaitcheck;

/// <summary>What the driver and the scenarios both say of an exception. Each words a whole one in its own way.</summary>
internal static class ErrorText
{
    /// <summary>Message is the subject's code.</summary>
    public static string MessageOf(Exception error, Func<string, string> inOneLine)
    {
        try
        {
            return inOneLine(error.Message);
        }
        catch (Exception)
        {
            return "(its Message throws)";
        }
    }

    /// <summary>The inner exception in brackets. An AggregateException quotes what it holds itself.</summary>
    public static string CauseOf(Exception error, Func<Exception, string> inWords) =>
        error is not AggregateException && error.InnerException is { } inner ? $" ({inWords(inner)})" : "";

    /// <summary>A clause, if this very exception means that code cannot be loaded here, which says nothing about that code.</summary>
    public static string? LoadingObstacle(Exception error, Func<Exception, string> inWords) => error switch
    {
        FileNotFoundException { FileName: { } name } when name.Contains(", Version=", StringComparison.Ordinal) =>
            $"it needs the assembly {name.Split(',')[0]}, which is not beside the target",
        TypeLoadException or MissingMemberException or FileLoadException or BadImageFormatException => CannotLoad(inWords(error)),
        _ => null,
    };

    public static string CannotLoad(string cause) => $"its code cannot be loaded ({cause})";
}

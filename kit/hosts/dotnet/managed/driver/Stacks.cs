using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Awaitcheck;

/// <summary>Where the library threw an exception that a failure speaks of.</summary>
internal static class Stacks
{
    private const int QuotedLength = 80;

    /// <summary>The file of the innermost frame that has one, and then a line for each of the library's frames; or null.</summary>
    public static unsafe string? Find(List<Exception> errors, string summary, int* line)
    {
        Exception? error = errors.ToArray().LastOrDefault(error => IsQuotedIn(summary, Errors.InWords(error)));
        StackFrame[] frames = [];
        for (; error is not null; error = error.InnerException)
        {
            frames = OwnFramesOf(error) is { Length: > 0 } inner ? inner : frames;
        }
        StackFrame? located = Array.Find(frames, frame => frame.GetFileName() is not null);
        *line = located?.GetFileLineNumber() ?? 0;
        return frames.Length == 0 ? null : string.Join('\n', frames.Select(InWords).Prepend(located?.GetFileName() ?? ""));
    }

    /// <summary>A lambda or a state machine goes by the method that it was written in.</summary>
    public static string NameOf(MemberInfo member)
    {
        string name = member.Name;
        Type? type = member.DeclaringType;
        for (; type is { DeclaringType: not null } && type.Name.StartsWith('<'); type = type.DeclaringType)
        {
            name = name.StartsWith('<') ? name : type.Name;
        }
        string written = name.StartsWith('<') ? name.TrimStart('<').Split('>')[0] : name;
        return $"{type?.Name.Split('`')[0]}.{(written.Length > 0 ? written : member.Name)}";
    }

    /// <summary>Those of the library and of the code that was generated for it.</summary>
    public static IEnumerable<StackFrame> FramesOf(Exception error) =>
        new StackTrace(error, fNeedFileInfo: true).GetFrames().Where(frame => frame.GetMethod() is { } method && Library.Contains(method));

    // A summary has room for only the start of a long message.
    private static bool IsQuotedIn(string summary, string words) =>
        summary.Contains(words[..Math.Min(words.Length, QuotedLength)], StringComparison.Ordinal);

    private static StackFrame[] OwnFramesOf(Exception error) =>
        [.. FramesOf(error).Where(frame => frame.GetMethod()!.DeclaringType?.Namespace != "Awaitcheck.Generated")];

    private static string InWords(StackFrame frame) =>
        $"at {NameOf(frame.GetMethod()!)}"
        + (frame.GetFileName() is { } file ? $" ({Path.GetFileName(file)}:{frame.GetFileLineNumber()})" : "");
}

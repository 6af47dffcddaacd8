using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Awaitcheck.Resolver;

/// <summary>Runs the SDK's command line.</summary>
internal static class MSBuild
{
    /// <summary>The path of one of the kit's MSBuild files.</summary>
    public static string KitFile(string name) => Path.Join(AppContext.BaseDirectory, name);

    /// <summary>Keeps text from being read as an expression, a list or a wildcard.</summary>
    public static string Escape(string text) =>
        string.Concat(text.Select(letter => "%$@';,?*()\"=".Contains(letter) ? $"%{(int)letter:X2}" : $"{letter}"));

    public static void Run(Request request, string folder, string failure, IEnumerable<string> arguments) => Dotnet(
        request, folder, failure,
        ["msbuild", "-nologo", "-verbosity:quiet", "-terminalLogger:off", "-nodeReuse:false", "-noAutoResponse", .. arguments]);

    /// <param name="folder">Its global.json chooses the SDK.</param>
    /// <param name="failure">What to say before the first error.</param>
    public static string Dotnet(Request request, string folder, string failure, IEnumerable<string> arguments)
    {
        var start = new ProcessStartInfo(Path.GetFullPath("../../dotnet", request.Sdk), arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            Environment = { ["DOTNET_NOLOGO"] = "1", ["DOTNET_CLI_UI_LANGUAGE"] = "en" },
        };
        using Process process = Process.Start(start)!;
        var errors = process.StandardError.ReadToEndAsync();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return process.ExitCode == 0 ? output : throw new InputException($"{failure}: {FirstError(errors.Result + output, request.Output)}");
    }

    /// <summary>Without the name of a project of ours, which would mean nothing to the user.</summary>
    private static string FirstError(string log, string ours)
    {
        string[] lines = log.Split('\n', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
        string first = Array.Find(lines, line => line.Contains(": error ", StringComparison.Ordinal)) ?? string.Join(' ', lines.Take(8));
        return Regex.Replace(first, $@"^({Regex.Escape(ours)}|{Regex.Escape(AppContext.BaseDirectory)})[^:]*: | \[/[^\]]*\]$", "");
    }
}

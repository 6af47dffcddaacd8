using System.Diagnostics;
using System.Text.Json;
using Microsoft.Coyote;
using Microsoft.Coyote.SystematicTesting;

namespace Peers;

/// <summary>Coyote's search alone, with its default portfolio of strategies.</summary>
internal static class CoyoteSearch
{
    private const int Searches = 10;

    private sealed record Failure(double Nanoseconds, int Schedules, bool MemoryAccesses, string Report);

    /// <summary>The median search as JSON, with or without scheduling points at memory accesses,
    /// whichever is faster. It is `null` if neither finds a failure in the time that each is given.</summary>
    public static string Run(int seconds)
    {
        Failure? best = new[] { Median(seconds, memoryAccesses: false), Median(seconds, memoryAccesses: true) }
            .OfType<Failure>().MinBy(failure => failure.Nanoseconds);
        return JsonSerializer.Serialize(best, new JsonSerializerOptions(JsonSerializerDefaults.Web));
    }

    // The first search compiles the code, so it counts only if it is the only one to finish.
    private static Failure? Median(int seconds, bool memoryAccesses)
    {
        var clock = Stopwatch.StartNew();
        var failures = new List<Failure>();
        while (failures.Count < Searches && clock.Elapsed.TotalSeconds < seconds && Search(seconds, memoryAccesses) is { } failure)
        {
            failures.Add(failure);
        }
        Failure[] warm = [.. failures.Skip(failures.Count > 1 ? 1 : 0).OrderBy(failure => failure.Nanoseconds)];
        return warm.ElementAtOrDefault((warm.Length - 1) / 2);
    }

    // With no seed given, Coyote draws a new one. It is not charged for its engine or its report.
    private static Failure? Search(int seconds, bool memoryAccesses)
    {
        Configuration options = Configuration.Create().WithTestingTimeout(seconds)
            .WithMemoryAccessRaceCheckingEnabled(memoryAccesses).WithTraceAnalysisEnabled(false).WithTelemetryEnabled(false);
        var engine = TestingEngine.Create(options, Program.Scenario);
        long began = 0, ended = 0;
        int schedules = 0;
        engine.RegisterStartIterationCallBack(_ => began = schedules++ == 0 ? Stopwatch.GetTimestamp() : began);
        engine.RegisterEndIterationCallBack(_ => ended = Stopwatch.GetTimestamp());
        engine.Run();
        return engine.TestReport.BugReports.FirstOrDefault() is { } report
            ? new(Stopwatch.GetElapsedTime(began, ended).TotalNanoseconds, schedules, memoryAccesses, report) : null;
    }
}

// usage: dotnet exec TYPE-GATE.dll CASE. Prints what ours.c prints.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime;
using System.Threading;

namespace Benchmark;

internal static class Program
{
    public const int Batch = 100_000;
    public const int Offset = 1000;

    // Each is more than the runtime waits before it compiles a method again: 30 calls and 0.1 s.
    private const int LeastBatches = 40;
    private const int LeastMilliseconds = 400;

    private static void Main(string[] arguments)
    {
        new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
        Console.WriteLine(arguments[0] switch
        {
            "sync" => FastestBatch(() => Cases.Sync(Gate.Open)),
            "suspend" => FastestBatch(() => Cases.Suspend(Gate.At(0))),
            "chain" => FastestBatch(() => Cases.Chain(Gate.At(0))),
            "yield" => FastestBatch(Cases.Yield),
            "fanout" => MeasureFanout(),
            _ => throw new ArgumentException("no such case", nameof(arguments)),
        });
    }

    // The count starts again whenever a method has been compiled, so the last tier is measured.
    private static string FastestBatch(Func<long> batch)
    {
        double best = double.MaxValue;
        long compiled = 0;
        Stopwatch settled = new();
        for (int batches = 0; batches < LeastBatches || settled.ElapsedMilliseconds < LeastMilliseconds; batches++)
        {
            long start = Stopwatch.GetTimestamp();
            long sum = batch();
            best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalNanoseconds / Batch);
            if (sum != ((long)Batch * (Batch - 1) / 2) + ((long)Batch * Offset))
            {
                throw new InvalidOperationException("a batch gave the wrong sum");
            }
            if (compiled != JitInfo.GetCompiledMethodCount())
            {
                compiled = JitInfo.GetCompiledMethodCount();
                batches = 0;
                settled.Restart();
            }
        }
        return best.ToString(CultureInfo.InvariantCulture);
    }

    private static string MeasureFanout()
    {
        long resident = StatusBytes("VmRSS:");
        string time = FastestBatch(() => Cases.Fanout(null));
        long growth = StatusBytes("VmHWM:") - resident;

        long before = GC.GetTotalMemory(true);
        long peak = 0;
        Cases.Fanout(() => peak = GC.GetTotalMemory(true));
        return $"{time} {growth} {peak - before + Cases.BytesOfHandles + Gate.BytesOfContinuations}";
    }

    private static long StatusBytes(string field)
    {
        string line = File.ReadLines("/proc/self/status")
            .First(line => line.StartsWith(field, StringComparison.Ordinal));
        return 1024 * long.Parse(line[field.Length..^2], CultureInfo.InvariantCulture);
    }
}

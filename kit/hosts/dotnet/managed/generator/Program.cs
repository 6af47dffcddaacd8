using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Awaitcheck.Generator;

/// <summary>Bad input, in one line for the user.</summary>
internal sealed class InputException(string message) : Exception(message);

/// <summary>
/// Fills a folder with all that a worker needs for one target. It reads the target with the SDK's
/// compiler and never runs any of its code.
/// </summary>
internal static class Program
{
    private const int BadInput = 2;

    private static int Main(string[] arguments)
    {
        Request request = Request.Parse(arguments);
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Join(request.Sdk, "Roslyn", "bincore", name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        try
        {
            Generate(request);
            return 0;
        }
        catch (Exception error) when (error is InputException or IOException or UnauthorizedAccessException)
        {
            Console.WriteLine(error.Message.ReplaceLineEndings(" "));
        }
        catch (Exception error) when (request.Assemblies.Count > 0 && error is not (MissingMemberException or TypeLoadException))
        {
            // Damaged metadata shows only when the compiler reads that part, and in many ways.
            Console.WriteLine($"{request.Name}: the assembly cannot be read, and may be damaged ({error.GetType().Name}: {error.Message.ReplaceLineEndings(" ")})");
        }
        return BadInput;
    }

    // The compiler's types must not be needed before it can be found.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Generate(Request request)
    {
        var target = Target.Open(request);
        var world = new World(target, []);
        if (request.FindsScenarios)
        {
            Scenarios.Write(world);
            return;
        }
        List<Candidate> candidates = Discovery.Find(world);

        if (request.AdapterFor is { } name)
        {
            File.WriteAllText(Path.Join(request.Output, "adapter.cs"), StarterAdapter.For(world, candidates, name));
            return;
        }

        List<AdapterFile> adapters = AdapterFile.CompileMatching(target, request.Adapters, candidates);
        if (adapters.Count > 0)
        {
            world = new World(target, adapters);
            candidates = Discovery.Find(world);
        }

        List<Plan> plans = [.. candidates.Select((candidate, index) => new Plan(world, candidate, index))];
        // The gap of a subject with no result type says more than that its hooks fit nothing.
        adapters.Except(plans.Where(plan => plan is { Default: null, Obstacle: not null }).SelectMany(plan => plan.Adapters)).ToList().ForEach(adapter => adapter.CheckEveryHookIsUsed());
        Assemblies.Emit(world, plans);
        Manifest.Write(world, plans);
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using NuGet.Configuration;
using NuGet.Frameworks;

namespace Awaitcheck.Resolver;

/// <summary>Bad input, in one line for the user.</summary>
internal sealed class InputException(string message) : Exception(message);

/// <summary>
/// Asks the SDK's MSBuild and NuGet which builds a target has, and what each needs in order to run here.
/// </summary>
internal static class Program
{
    private const int BadInput = 2;

    private static int Main(string[] arguments)
    {
        var request = new Request(arguments);
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Join(request.Sdk, name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        return Resolve(request);
    }

    // NuGet's types must not be needed before it can be found.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Resolve(Request request)
    {
        try
        {
            List<Build> builds = Path.GetExtension(request.Files[0]).ToUpperInvariant() switch
            {
                ".NUPKG" => Package.Builds(request),
                ".DLL" => [Output.Of(request, request.Files[0])],
                _ => Projects.Builds(request),
            };
            Build.Write(builds, request.Output);
            return 0;
        }
        catch (Exception error) when (error is InputException or IOException or UnauthorizedAccessException or NuGetConfigurationException or FrameworkException)
        {
            Console.WriteLine($"{request.Name}: {error.Message.ReplaceLineEndings(" ")}");
            return BadInput;
        }
    }
}

/// <summary>The command line, which kit/hosts/dotnet/target writes: pairs of an option and its value.</summary>
internal sealed class Request(string[] arguments)
{
    private readonly ILookup<string, string> values = arguments.Chunk(2).ToLookup(pair => pair[0], pair => pair[1]);

    public string Sdk => values["--sdk"].Single();

    public string Output => values["--output"].Single();

    /// <summary>The target as the user typed it.</summary>
    public string Name => values["--name"].Single();

    /// <summary>A package, an assembly, a solution, or any number of projects.</summary>
    public string[] Files => [.. values["--file"]];

    /// <summary>Packages that were made with the target, and that no feed may have yet.</summary>
    public IEnumerable<string> Neighbours => values["--neighbour"];

    /// <summary>NAME=VALUE, for MSBuild.</summary>
    public IEnumerable<string> Properties => values["--property"];

    public bool Names(string framework) => values["--framework"].Contains(framework, StringComparer.OrdinalIgnoreCase);

    public bool Wants(string framework) => !values.Contains("--framework") || Names(framework);
}

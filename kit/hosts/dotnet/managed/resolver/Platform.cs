using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using NuGet.Client;
using NuGet.ContentModel;
using NuGet.Frameworks;
using NuGet.RuntimeModel;

namespace Awaitcheck.Resolver;

/// <summary>What runs here, by NuGet's rules. The worker has the same runtime as this program.</summary>
internal sealed class Platform(Request request)
{
    public static readonly NuGetFramework Runtime = NuGetFramework.Parse($"net{Environment.Version.Major}.0");

    private static readonly string Identifier = $"linux-{RuntimeInformation.ProcessArchitecture}".ToLowerInvariant();

    private RuntimeGraph Graph => field ??= JsonRuntimeFormat.ReadRuntimeGraph(Path.Join(request.Sdk, "PortableRuntimeIdentifierGraph.json"));

    private ManagedCodeConventions Conventions => field ??= new(Graph);

    public static bool IsAssembly(string path) => path.EndsWith(".dll", StringComparison.OrdinalIgnoreCase);

    /// <summary>Why a build cannot run here, or null. One for .NET Framework can, through the runtime's facades.</summary>
    public string? ObstacleTo(NuGetFramework framework, string name) =>
        framework.Framework == FrameworkConstants.FrameworkIdentifiers.Net || DefaultCompatibilityProvider.Instance.IsCompatible(Runtime, framework) ? null
        : framework.Framework == Runtime.Framework && framework.Version > Runtime.Version ? $"it needs .NET {framework.Version.Major}, and the newest runtime here is {Environment.Version}"
        : request.Names(name) ? null
        : $"it is for another platform. To try it here all the same, pass --framework {name}";

    /// <summary>The frameworks that a package has assemblies for, in lib or in the runtimes of this machine.</summary>
    public IEnumerable<NuGetFramework> FrameworksIn(IEnumerable<string> files)
    {
        var groups = new List<ContentItemGroup>();
        Collect(files).PopulateItemGroups(Conventions.Patterns.RuntimeAssemblies, groups);
        return groups.Where(group => group.Items.Any(item => IsAssembly(item.Path)))
            .Where(group => !group.Properties.TryGetValue("rid", out object? system) || Graph.AreCompatible(Identifier, (string)system))
            .Select(group => (NuGetFramework)group.Properties["tfm"]).Distinct();
    }

    /// <summary>The assemblies that a program for the first of the frameworks that has any would load here.</summary>
    public IEnumerable<string> AssembliesIn(IEnumerable<string> files, params NuGetFramework[] frameworks) =>
        Best(files, frameworks, Conventions.Patterns.RuntimeAssemblies).Where(IsAssembly);

    public IEnumerable<string> NativeLibrariesIn(IEnumerable<string> files) => Best(files, [Runtime], Conventions.Patterns.NativeLibraries);

    /// <summary>
    /// What a dependency gives to a program on this runtime. Its assets for an older framework may
    /// declare types again that this one has.
    /// </summary>
    public IEnumerable<string> DependencyAssetsIn(string[] files) =>
        AssembliesIn(files, Runtime, FrameworkConstants.CommonFrameworks.Net481).Concat(NativeLibrariesIn(files));

    private static ContentItemCollection Collect(IEnumerable<string> files)
    {
        var items = new ContentItemCollection();
        items.Load(files);
        return items;
    }

    private IEnumerable<string> Best(IEnumerable<string> files, NuGetFramework[] frameworks, PatternSet pattern)
    {
        ContentItemCollection items = Collect(files);
        return frameworks.Select(framework => items.FindBestItemGroup(Conventions.Criteria.ForFrameworkAndRuntime(framework, Identifier), pattern))
            .FirstOrDefault(group => group is not null)?.Items.Select(item => item.Path).Order(StringComparer.Ordinal) ?? Enumerable.Empty<string>();
    }
}

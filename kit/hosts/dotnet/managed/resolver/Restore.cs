using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using System.Xml.Linq;
using NuGet.Packaging.Core;

namespace Awaitcheck.Resolver;

/// <summary>
/// Has NuGet restore a package's dependencies as it would for a program in the working folder. What
/// it fetches goes to a folder of our own, so that a package under development never enters the user's.
/// </summary>
internal sealed class Restore(Request request, Platform platform)
{
    private readonly Dictionary<string, PackageIdentity[]> closures = [];

    /// <summary>builds.c removes it, since each build has copies.</summary>
    private string Scratch => Path.Join(request.Output, "restore");

    private string[] Roots => field ??= [Path.Join(Scratch, "packages"), .. Output.ConfiguredPackageFolders(Environment.CurrentDirectory).Where(Directory.Exists)];

    public void AddTo(Build build, IEnumerable<PackageDependency> dependencies)
    {
        foreach (PackageIdentity identity in ClosureOf([.. dependencies]))
        {
            // The user's packages folder may hold an earlier build with the same version.
            string name = $"{identity.Id}.{identity.Version.ToNormalizedString()}.nupkg";
            if (request.Neighbours.FirstOrDefault(path => Path.GetFileName(path).Equals(name, StringComparison.OrdinalIgnoreCase)) is { } neighbour)
            {
                var package = new Package(neighbour);
                package.AddTo(build, platform.DependencyAssetsIn(package.Files));
            }
            else if (Output.Find(identity, Roots) is { } installed)
            {
                foreach (string asset in platform.DependencyAssetsIn(Output.FilesOf(installed)))
                {
                    build.Add(asset, path => File.Copy(Path.Join(installed, asset), path));
                }
            }
        }
    }

    private static XElement Property(string name, IEnumerable<string> values) => new(name, string.Join(';', values.Select(MSBuild.Escape)));

    private PackageIdentity[] ClosureOf(PackageDependency[] dependencies)
    {
        string key = string.Join(' ', dependencies.Select(dependency => dependency.ToString()).Order(StringComparer.Ordinal));
        return dependencies.Length == 0 ? [] : closures.GetValueOrDefault(key) ?? (closures[key] = Run(dependencies));
    }

    private PackageIdentity[] Run(PackageDependency[] dependencies)
    {
        string project = Path.Join(Directory.CreateDirectory(Scratch).FullName, "Dependencies.csproj");
        new XElement(
            "Project",
            new XElement(
                "PropertyGroup",
                Property("TargetFramework", [Platform.Runtime.GetShortFolderName()]),
                Property("RestoreRootConfigDirectory", [Environment.CurrentDirectory]),
                Property("RestorePackagesPath", Roots[..1]),
                Property("RestoreFallbackFolders", Roots[1..]),
                Property("RestoreAdditionalProjectSources", request.Neighbours.Select(path => Path.GetDirectoryName(path)!).Distinct())),
            new XElement("ItemGroup", dependencies.Select(dependency => new XElement(
                "PackageReference", new XAttribute("Include", MSBuild.Escape(dependency.Id)), new XAttribute("Version", MSBuild.Escape(dependency.VersionRange.ToNormalizedString()))))),
            new XElement("Import", new XAttribute("Project", MSBuild.Escape(MSBuild.KitFile("Dependencies.proj"))))).Save(project);
        MSBuild.Run(request, request.Sdk, "NuGet cannot restore its dependencies", [project, "-target:Restore"]);
        JsonNode assets = JsonNode.Parse(File.ReadAllText(Path.Join(Scratch, "obj", "project.assets.json")))!;
        return [.. assets["libraries"]!.AsObject().Select(library => Output.IdentityOf(library.Key))];
    }
}

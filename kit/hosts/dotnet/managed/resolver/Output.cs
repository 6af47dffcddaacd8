using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using NuGet.Configuration;
using NuGet.Packaging;
using NuGet.Packaging.Core;
using NuGet.Versioning;

namespace Awaitcheck.Resolver;

/// <summary>An assembly in the folder that it was built into. A library has none of its packages there.</summary>
internal static class Output
{
    /// <param name="packages">Those that its .deps.json may not list.</param>
    /// <param name="packageFolders">Where they were restored to, if that is known.</param>
    public static Build Of(Request request, string assembly, IEnumerable<PackageIdentity>? packages = null, string[]? packageFolders = null)
    {
        var platform = new Platform(request);
        string folder = Path.GetDirectoryName(assembly)!;
        var build = new Build { Assemblies = { Path.GetFileName(assembly) } };
        build.Link(assembly);

        List<(PackageIdentity Package, string[] SystemAssets)> listed = ReadDepsJson(Path.ChangeExtension(assembly, ".deps.json"));
        foreach (string asset in listed.SelectMany(entry => platform.DependencyAssetsIn(entry.SystemAssets)))
        {
            build.Link(Path.Join(folder, asset));
        }
        string[]? roots = packageFolders;
        foreach (PackageIdentity package in listed.Select(entry => entry.Package).Concat(packages ?? []).Distinct())
        {
            if (Find(package, roots ??= ConfiguredPackageFolders(folder)) is { } installed)
            {
                platform.DependencyAssetsIn(FilesOf(installed)).ToList().ForEach(asset => build.Link(Path.Join(installed, asset)));
            }
        }
        Directory.GetFiles(folder).Order(StringComparer.Ordinal).ToList().ForEach(build.Link);
        return build;
    }

    /// <summary>The global packages folder and the fallback folders that apply in a folder.</summary>
    public static string[] ConfiguredPackageFolders(string folder)
    {
        ISettings settings = Settings.LoadDefaultSettings(folder, null, new XPlatMachineWideSetting());
        return [SettingsUtility.GetGlobalPackagesFolder(settings), .. SettingsUtility.GetFallbackPackageFolders(settings)];
    }

    public static string? Find(PackageIdentity package, string[] roots) =>
        roots.Select(root => new VersionFolderPathResolver(root).GetInstallPath(package.Id, package.Version)).FirstOrDefault(Directory.Exists);

    public static string[] FilesOf(string package) =>
        [.. Directory.GetFiles(package, "*", SearchOption.AllDirectories).Select(path => Path.GetRelativePath(package, path))];

    /// <summary>From a library's key in a .deps.json or a project.assets.json: "Acme/1.0.0".</summary>
    public static PackageIdentity IdentityOf(string key) => new(Path.GetDirectoryName(key)!, NuGetVersion.Parse(Path.GetFileName(key)));

    private static List<(PackageIdentity, string[])> ReadDepsJson(string path)
    {
        try
        {
            JsonNode? root = File.Exists(path) ? JsonNode.Parse(File.ReadAllText(path)) : null;
            JsonObject libraries = root?["targets"]?[(string?)root["runtimeTarget"]?["name"] ?? ""]?.AsObject() ?? [];
            return [.. libraries.Where(library => (string?)root!["libraries"]?[library.Key]?["type"] is null or "package").Select(library =>
                (IdentityOf(library.Key), library.Value?["runtimeTargets"]?.AsObject().Select(asset => asset.Key).ToArray() ?? []))];
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException or ArgumentException)
        {
            throw new InputException($"{Path.GetFileName(path)} is damaged: {error.Message}");
        }
    }
}

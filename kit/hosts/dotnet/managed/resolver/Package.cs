using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.IO.Hashing;
using System.Linq;
using System.Xml;
using NuGet.Frameworks;
using NuGet.Packaging;
using NuGet.Packaging.Core;

namespace Awaitcheck.Resolver;

/// <summary>A .nupkg file.</summary>
internal sealed class Package
{
    private const int MaxUnpackedMegabytes = 512;

    private readonly Func<string, ZipArchiveEntry> findEntry;
    private long unpacked;

    public Package(string path)
    {
        // It stays open until the program ends, when the builds are written.
        PackageArchiveReader archive;
        try
        {
            archive = new PackageArchiveReader(File.OpenRead(path));
            findEntry = archive.GetEntry;
            Files = [.. archive.GetFiles()];
        }
        catch (InvalidDataException error)
        {
            throw Damaged(error.Message);
        }
        if (!Files.Any(file => !file.Contains('/') && PackageHelper.IsNuspec(file)))
        {
            throw new InputException("not a NuGet package: it has no .nuspec");
        }
        try
        {
            Identity = archive.GetIdentity();
            Dependencies = [.. archive.GetPackageDependencies()];
        }
        catch (Exception error) when (error is XmlException or PackagingException or ArgumentException or InvalidDataException or FrameworkException)
        {
            throw new InputException($"its .nuspec is damaged: {error.Message}");
        }
    }

    public string[] Files { get; }

    public PackageIdentity Identity { get; }

    private PackageDependencyGroup[] Dependencies { get; }

    public static List<Build> Builds(Request request)
    {
        var package = new Package(request.Files[0]);
        var platform = new Platform(request);
        var restore = new Restore(request, platform);
        List<Build> builds = [];
        foreach (NuGetFramework framework in platform.FrameworksIn(package.Files).OrderBy(framework => framework.GetShortFolderName(), StringComparer.Ordinal))
        {
            string name = framework.GetShortFolderName();
            var build = new Build { Library = package.Identity.Id, Framework = name, Obstacle = platform.ObstacleTo(framework, name) };
            builds.Add(build);
            if (build.Obstacle is null && request.Wants(name))
            {
                string[] assemblies = [.. platform.AssembliesIn(package.Files, framework)];
                build.Assemblies.AddRange(assemblies.Select(path => Path.GetFileName(path)));
                package.AddTo(build, [.. assemblies, .. assemblies.Select(path => Path.ChangeExtension(path, ".pdb")).Intersect(package.Files), .. platform.NativeLibrariesIn(package.Files)]);
                restore.AddTo(build, NuGetFrameworkUtility.GetNearest(package.Dependencies, framework)?.Packages ?? []);
            }
        }
        return builds.Count > 0 ? builds : throw new InputException("it has no assembly in lib, nor in runtimes for this machine");
    }

    public void AddTo(Build build, IEnumerable<string> files)
    {
        foreach (string file in files)
        {
            build.Add(file, path => File.WriteAllBytes(path, Read(findEntry(file))));
        }
    }

    private static InputException Damaged(string cause) => new($"not a NuGet package, or a truncated or damaged one ({cause.TrimEnd('.')})");

    private byte[] Read(ZipArchiveEntry entry)
    {
        if (entry.Length < 0 || entry.Length > ((long)MaxUnpackedMegabytes << 20) - unpacked)
        {
            throw new InputException($"its assemblies are larger than the limit of {MaxUnpackedMegabytes} MB");
        }
        unpacked += entry.Length;
        byte[] bytes = new byte[entry.Length];
        try
        {
            using Stream stream = entry.Open();
            stream.ReadExactly(bytes);
        }
        catch (Exception error) when (error is InvalidDataException or EndOfStreamException)
        {
            throw Damaged(error.Message);
        }
        return Crc32.HashToUInt32(bytes) == entry.Crc32 ? bytes : throw Damaged($"the checksum of {entry.Name} is wrong");
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>The installed .NET: this program and the worker run on the same runtime.</summary>
internal static class Framework
{
    private static readonly string Runtime = RuntimeEnvironment.GetRuntimeDirectory();
    private static readonly string Root = Path.GetFullPath(Path.Join(Runtime, "..", "..", ".."));

    public static string Driver { get; } = Path.Join(AppContext.BaseDirectory, "Awaitcheck.Driver.dll");

    /// <summary>The reference assemblies, by name.</summary>
    public static Dictionary<string, MetadataReference> LoadReferences()
    {
        string? pack = Newest(Path.Join(Root, "packs", "Microsoft.NETCore.App.Ref"))
            ?? throw new InputException($"the .NET SDK in {Root} has no targeting pack, packs/Microsoft.NETCore.App.Ref");
        return Directory.GetFiles(Path.Join(pack, "ref"), "*.dll", SearchOption.AllDirectories).Order(StringComparer.Ordinal).ToDictionary(
            path => Path.GetFileNameWithoutExtension(path),
            path => (MetadataReference)MetadataReference.CreateFromFile(path),
            StringComparer.OrdinalIgnoreCase);
    }

    /// <summary>The version of an assembly that the runtime brings, or null.</summary>
    public static Version? VersionOf(string name) =>
        Path.Join(Runtime, name + ".dll") is var path && File.Exists(path) ? System.Reflection.AssemblyName.GetAssemblyName(path).Version : null;

    /// <summary>A library that is built on ASP.NET Core has none of its assemblies beside it.</summary>
    public static IEnumerable<string> WebAssemblies() =>
        Newest(Path.Join(Root, "shared", "Microsoft.AspNetCore.App")) is { } folder ? Directory.GetFiles(folder, "*.dll") : [];

    private static string? Newest(string folder) => !Directory.Exists(folder) ? null : Directory.GetDirectories(folder)
        .Select(path => (Path: path, Version: Version.TryParse(Path.GetFileName(path).Split('-')[0], out Version? version) ? version : null))
        .Where(entry => entry.Version?.Major <= Environment.Version.Major)
        .OrderBy(entry => entry.Version).LastOrDefault().Path;
}

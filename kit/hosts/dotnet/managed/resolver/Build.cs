using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;

namespace Awaitcheck.Resolver;

/// <summary>A library as it was compiled for one target framework.</summary>
internal sealed class Build
{
    private readonly Dictionary<string, Action<string>> files = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>The name of its project or package.</summary>
    public string? Library { get; set; }

    public string? Project { get; set; }

    public string? Framework { get; set; }

    /// <summary>Why it cannot run here.</summary>
    public string? Obstacle { get; set; }

    /// <summary>The names of the files to check. With none, it was not asked for or cannot run.</summary>
    public List<string> Assemblies { get; } = [];

    /// <summary>Gives each build a folder of its files, and lists them in builds.json for builds.c.</summary>
    public static void Write(List<Build> builds, string output)
    {
        using FileStream file = File.Create(Path.Join(output, "builds.json"));
        using var json = new Utf8JsonWriter(file);
        json.WriteStartArray();
        foreach ((int index, Build build) in builds.Index())
        {
            string folder = Directory.CreateDirectory(Path.Join(output, $"{index}")).FullName;
            foreach ((string name, Action<string> create) in build.files)
            {
                create(Path.Join(folder, name));
            }
            json.WriteStartObject();
            json.WriteString("folder", $"{index}");
            json.WriteString("library", build.Library);
            json.WriteString("project", build.Project);
            json.WriteString("framework", build.Framework);
            json.WriteString("obstacle", build.Obstacle);
            json.WriteStartArray("assemblies");
            build.Assemblies.ForEach(json.WriteStringValue);
            json.WriteEndArray();
            json.WriteEndObject();
        }
        json.WriteEndArray();
    }

    /// <summary>The first file of each name wins. No folder in <paramref name="path"/> is kept.</summary>
    public void Add(string path, Action<string> create) => files.TryAdd(Path.GetFileName(path), create);

    public void Link(string path)
    {
        if (File.Exists(path))
        {
            Add(path, link => File.CreateSymbolicLink(link, path));
        }
    }
}

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using NuGet.Frameworks;

namespace Awaitcheck.Resolver;

/// <summary>Builds projects, or those of a solution, for each of their frameworks that can run here.</summary>
internal sealed class Projects(Request request)
{
    private readonly string folder = Path.GetDirectoryName(request.Files[0])!;
    private readonly bool isSolution = !IsProject(request.Files[0]);

    // Of this run alone, so that it can be stopped.
    private readonly string compilerServer = $"awaitcheck-{Guid.NewGuid():N}";

    public static List<Build> Builds(Request request) => new Projects(request).BuildAll();

    private static bool IsProject(string path) => Regex.IsMatch(path, @"\.(cs|fs|vb)proj$", RegexOptions.IgnoreCase);

    private static string Text(JsonNode? item, string name) => (string?)item![name] ?? "";

    private static string[] List(JsonNode? item, string name) =>
        Text(item, name).Split(';', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);

    private static XElement Item(string type, string project, string framework = "") => new(
        type, new XAttribute("Include", MSBuild.Escape(project)),
        framework == "" ? null : new XAttribute("AdditionalProperties", "TargetFramework=" + MSBuild.Escape(framework)));

    private List<Build> BuildAll()
    {
        var platform = new Platform(request);
        List<Build> builds = [];
        List<XElement> wanted = [];
        foreach (JsonNode? project in Ask("List", "it cannot be read", ProjectFiles().Select(path => Item("Listed", path)), []))
        {
            foreach (string name in List(project, "Frameworks").Distinct())
            {
                // A name that NuGet does not know is the project's own alias.
                var framework = NuGetFramework.Parse(name);
                string path = Text(project, "Identity");
                string? obstacle = framework.IsUnsupported ? null : platform.ObstacleTo(framework, name);
                if (obstacle is null && request.Wants(name))
                {
                    wanted.Add(Item("Built", path, Text(project, "IsOuterBuild") == "true" ? name : ""));
                }
                else
                {
                    builds.Add(new Build { Project = path, Library = Path.GetFileNameWithoutExtension(path), Framework = name, Obstacle = obstacle });
                }
            }
        }
        string skipped = string.Join('|', builds.Where(build => build.Obstacle is not null).Select(build => Regex.Escape(build.Framework!)));
        JsonArray outputs = wanted.Count == 0 ? [] : Compile(wanted, skipped);
        // A project that only packs or copies files has no assembly.
        return [.. outputs.Where(output => File.Exists(Text(output, "Identity"))).Select(Describe), .. builds];
    }

    private JsonArray Compile(List<XElement> projects, string skippedFrameworks)
    {
        try
        {
            return Ask("Build", "the build failed", projects, [$"AwaitcheckSkipped={MSBuild.Escape(skippedFrameworks)}"]);
        }
        finally
        {
            string program = Path.Join(request.Sdk, "Roslyn", "bincore", "VBCSCompiler.dll");
            MSBuild.Dotnet(request, folder, "the compiler did not stop", ["exec", program, "-shutdown", $"-pipename:{compilerServer}"]);
        }
    }

    private Build Describe(JsonNode? output)
    {
        Build build = Output.Of(request, Text(output, "Identity"), List(output, "Packages").Where(key => key != "/").Select(Output.IdentityOf), List(output, "PackageFolders"));
        Array.ForEach(List(output, "References"), build.Link);
        build.Project = Text(output, "Project");
        build.Framework = Text(output, "Framework");
        return build;
    }

    private IEnumerable<string> ProjectFiles() => !isSolution ? request.Files
        : MSBuild.Dotnet(request, folder, "it cannot be read", ["sln", request.Files[0], "list"])
            .Split('\n', StringSplitOptions.TrimEntries).Where(IsProject).Select(path => Path.GetFullPath(path.Replace('\\', '/'), folder));

    /// <summary>Runs a target of Projects.proj on the items, and returns what it found.</summary>
    private JsonArray Ask(string target, string failure, IEnumerable<XElement> items, string[] properties)
    {
        string input = Path.Join(request.Output, target + ".proj"), result = Path.Join(request.Output, target + ".json");
        new XElement("Project", new XElement("ItemGroup", items), new XElement("Import", new XAttribute("Project", MSBuild.Escape(MSBuild.KitFile("Projects.proj"))))).Save(input);
        string added = MSBuild.Escape(MSBuild.KitFile("Describe.targets"));
        string[] all =
        [
            "Configuration=Release", $"SharedCompilationId={compilerServer}",
            .. isSolution ? [$"SolutionDir={MSBuild.Escape(folder)}/"] : Array.Empty<string>(),
            .. request.Properties.Select(property => property.Split('=', 2)).Select(parts => $"{parts[0]}={MSBuild.Escape(parts[1])}"),
            "Awaitcheck=false", $"CustomAfterDirectoryBuildTargets={added}", $"CustomAfterMicrosoftCommonCrossTargetingTargets={added}", .. properties,
        ];
        MSBuild.Run(request, folder, failure, [input, $"-target:{target}", "-getItem:Found", $"-getResultOutputFile:{result}", .. all.Select(property => "-property:" + property)]);
        return JsonNode.Parse(File.ReadAllText(result))!["Items"]!["Found"]!.AsArray();
    }
}

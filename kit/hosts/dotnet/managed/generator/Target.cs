using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Awaitcheck.Generator;

/// <summary>The assemblies to check and those that they need, copied to the output folder.</summary>
internal sealed class Target
{
    private readonly Dictionary<string, MetadataReference> framework = Framework.LoadReferences();
    private readonly MetadataReference driver = MetadataReference.CreateFromFile(Framework.Driver);
    private readonly List<Image> dependencies = [];
    private CSharpCompilation? source;

    private Target(Request request) => Request = request;

    public Request Request { get; }

    public List<Image> Images { get; } = [];

    /// <summary>Those of the run's other assemblies that refer to the target. They count as dependencies.</summary>
    public List<Image> Siblings { get; } = [];

    /// <summary>Everything as it was declared, to find subjects in.</summary>
    public List<MetadataReference> Declared { get; private set; } = [];

    /// <summary>The same with the target's internals open, to compile against.</summary>
    public List<MetadataReference> Opened { get; private set; } = [];

    public static Target Open(Request request)
    {
        var target = new Target(request);
        if (request.Sources.Count > 0)
        {
            (target.source, byte[] bytes) = UserCode.Compile("Awaitcheck.Subject", request.Sources, request.Defines, [.. target.framework.Values, .. target.ExtraReferences()], []);
            target.Images.Add(new Image(bytes, request.Sources[0], request.Name));
        }
        foreach (string assembly in request.Assemblies)
        {
            string label = Path.GetFileName(request.Name) == Path.GetFileName(assembly) ? request.Name : $"{request.Name}: {Path.GetFileName(assembly)}";
            target.Images.Add(Image.Load(assembly, label));
        }
        target.FindSiblings();
        target.FindDependencies();
        foreach (Image image in target.Images.Concat(target.dependencies))
        {
            target.framework.Remove(image.Name);
            image.CopyTo(request.Output);
        }
        List<MetadataReference> others = [.. target.framework.Values, .. target.dependencies.Select(image => image.Reference), target.driver];
        target.Declared = [.. others, .. target.Images.Select(image => image.Reference)];
        target.Opened = [.. others, .. target.Images.Select(Publicizer.Open)];
        return target;
    }

    public Image? ImageOf(ISymbol symbol) =>
        Images.Concat(dependencies).FirstOrDefault(image => image.Name == symbol.ContainingAssembly?.Name);

    public (string File, int Line)? Locate(INamedTypeSymbol type)
    {
        if (source is null)
        {
            return ImageOf(type)?.FirstLineOf(type);
        }
        return source.Assembly.GetTypeByMetadataName(type.FullMetadataName())?.Locations[0].GetLineSpan() is { } span
            ? (span.Path, span.StartLinePosition.Line + 1)
            : null;
    }

    /// <summary>The line of a method or a property.</summary>
    public (string File, int Line)? LocateMember(ISymbol member)
    {
        member = ((member as IMethodSymbol)?.ReducedFrom ?? member).OriginalDefinition;
        if (source is null)
        {
            return ImageOf(member)?.FirstLineOf([(member as IPropertySymbol)?.GetMethod ?? member]);
        }
        string? identity = member.GetDocumentationCommentId();
        return source.Assembly.GetTypeByMetadataName(member.ContainingType.FullMetadataName())?.GetMembers(member.Name)
            .OrderBy(declared => declared.GetDocumentationCommentId() != identity).FirstOrDefault()?.Locations[0].GetLineSpan() is { } span
            ? (span.Path, span.StartLinePosition.Line + 1)
            : null;
    }

    /// <summary>An engine's folder also has native libraries, and its own copy of the framework.</summary>
    private IEnumerable<MetadataReference> ExtraReferences() => Request.References
        .DistinctBy(Path.GetFileName).Where(path => !framework.ContainsKey(Path.GetFileNameWithoutExtension(path)))
        .Select(path => MetadataReference.CreateFromFile(path)).Where(reference => reference.HasMetadata());

    private void FindSiblings()
    {
        foreach (string path in Request.Siblings)
        {
            try
            {
                Image sibling = Image.Load(path, path);
                if (sibling.Dependencies.Any(needed => Images.Exists(image => image.Name == needed.Name))
                    && sibling.Metadata.MethodDefinitions.Any(method => sibling.Metadata.StringComparer.Equals(sibling.Metadata.GetMethodDefinition(method).Name, "GetAwaiter"))
                    && !Images.Concat(Siblings).Any(image => image.Name == sibling.Name))
                {
                    Siblings.Add(sibling);
                }
            }
            catch (Exception error) when (error is InputException or IOException or BadImageFormatException)
            {
                // It is a target itself, and is reported as one.
            }
        }
        dependencies.AddRange(Siblings);
    }

    private void FindDependencies()
    {
        var known = new HashSet<string>(Images.Concat(Siblings).Select(image => image.Name), StringComparer.OrdinalIgnoreCase);
        var pending = new Queue<Image>(Images.Concat(Siblings));
        while (pending.TryDequeue(out Image? user))
        {
            foreach ((string name, Version version) in user.Dependencies.Where(dependency => known.Add(dependency.Name)))
            {
                if (FindDependency(user, name, version) is { } dependency)
                {
                    dependencies.Add(dependency);
                    pending.Enqueue(dependency);
                }
            }
        }
    }

    private Image? FindDependency(Image user, string name, Version version)
    {
        if (Framework.VersionOf(name) >= version || (Request.FindsScenarios && Scenarios.IsOfRunner(name)))
        {
            return null;
        }
        if (name == "System.Runtime")
        {
            throw new InputException($"{Request.Name}: {user.Name} needs .NET {version.Major}, and the newest runtime here is {Environment.Version}");
        }
        string? path = Request.References.Concat(Request.Candidates).Concat(Request.Siblings).Concat(Framework.WebAssemblies())
            .FirstOrDefault(candidate => Path.GetFileNameWithoutExtension(candidate).Equals(name, StringComparison.OrdinalIgnoreCase));
        // A missing assembly matters only if a task type turns out to need it.
        return path is null ? null : Image.Load(path, path);
    }
}

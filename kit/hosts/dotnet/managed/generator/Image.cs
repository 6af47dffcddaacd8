using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>An assembly file, in memory.</summary>
internal sealed class Image : IDisposable
{
    private readonly PEReader reader;

    /// <param name="label">What a message calls the file.</param>
    public Image(byte[] bytes, string path, string label)
    {
        (Bytes, Path) = (bytes, path);
        reader = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(bytes));
        try
        {
            if (Fault() is { } fault)
            {
                throw new InputException($"{label}: {fault}");
            }
            Metadata = reader.GetMetadataReader();
            Name = Metadata.GetString(Metadata.GetAssemblyDefinition().Name);
        }
        catch (Exception error) when (error is BadImageFormatException or OverflowException)
        {
            throw new InputException($"{label}: not a .NET assembly, or a truncated or damaged one");
        }
        Reference = MetadataReference.CreateFromImage(ImmutableCollectionsMarshal.AsImmutableArray(bytes));
    }

    public byte[] Bytes { get; }

    public string Path { get; }

    public string Name { get; }

    public MetadataReader Metadata { get; }

    public int MetadataOffset => reader.PEHeaders.MetadataStartOffset;

    public MetadataReference Reference { get; }

    public Version Version => Metadata.GetAssemblyDefinition().Version;

    public IEnumerable<(string Name, Version Version)> Dependencies =>
        Metadata.AssemblyReferences.Select(Metadata.GetAssemblyReference)
            .Select(reference => (Metadata.GetString(reference.Name), reference.Version));

    public static Image Load(string path, string label) => new(File.ReadAllBytes(path), path, label);

    /// <summary>Copies the file, and its PDB, under the name that the worker looks for.</summary>
    public void CopyTo(string folder)
    {
        File.WriteAllBytes(System.IO.Path.Join(folder, Name + ".dll"), Bytes);
        string symbols = System.IO.Path.ChangeExtension(Path, ".pdb");
        if (Path.EndsWith(".dll", StringComparison.OrdinalIgnoreCase) && File.Exists(symbols))
        {
            File.Copy(symbols, System.IO.Path.Join(folder, Name + ".pdb"), overwrite: true);
        }
    }

    public bool AlwaysReturnsTrue(IMethodSymbol method)
    {
        int address = Metadata.GetMethodDefinition(HandleOf(method)).RelativeVirtualAddress;
        // ldc.i4.1, ret; in a Debug build, by way of a local.
        return address != 0 && reader.GetMethodBody(address).GetILBytes()
            is [0x17, 0x2A] or [0x00, 0x17, 0x0A, 0x2B, 0x00, 0x06, 0x2A];
    }

    /// <summary>The first line of the type's code, if there is a portable PDB.</summary>
    public (string File, int Line)? FirstLineOf(INamedTypeSymbol type) => FirstLineOf(type.GetMembers());

    public (string File, int Line)? FirstLineOf(IEnumerable<ISymbol> members)
    {
        try
        {
            if (!reader.TryOpenAssociatedPortablePdb(Path, OpenIfThere, out MetadataReaderProvider? provider, out _))
            {
                return null;
            }
            using (provider)
            {
                MetadataReader symbols = provider!.GetMetadataReader();
                return members.SelectMany(WithItsMachine).OfType<IMethodSymbol>().Where(method => method.MetadataToken != 0)
                    .SelectMany(method => symbols.GetMethodDebugInformation(HandleOf(method)).GetSequencePoints())
                    .Where(point => !point.IsHidden).OrderBy(point => point.StartLine)
                    .Select(point => ((string, int)?)(symbols.GetString(symbols.GetDocument(point.Document).Name), point.StartLine))
                    .FirstOrDefault();
            }
        }
        catch (BadImageFormatException)
        {
            // A Windows PDB.
            return null;
        }
    }

    public void Dispose() => reader.Dispose();

    // The lines of an async method or an iterator are those of its state machine.
    private static IEnumerable<ISymbol> WithItsMachine(ISymbol member) =>
        member.GetAttributes().Where(mark => mark.AttributeClass?.Name.EndsWith("StateMachineAttribute", StringComparison.Ordinal) == true)
            .SelectMany(mark => (mark.ConstructorArguments.FirstOrDefault().Value as INamedTypeSymbol)?.OriginalDefinition.GetMembers() ?? []).Prepend(member);

    private static MethodDefinitionHandle HandleOf(IMethodSymbol method) =>
        (MethodDefinitionHandle)MetadataTokens.EntityHandle(method.OriginalDefinition.MetadataToken);

    private static FileStream? OpenIfThere(string path) => File.Exists(path) ? File.OpenRead(path) : null;

    private string? Fault()
    {
        PEHeaders headers = reader.PEHeaders;
        if (headers.PEHeader is null)
        {
            return "not a .NET assembly";
        }
        if (headers.SectionHeaders.Any(section => (long)section.PointerToRawData + section.SizeOfRawData > Bytes.Length))
        {
            return "the file is truncated";
        }
        if (!reader.HasMetadata || !reader.GetMetadataReader().IsAssembly)
        {
            return "not a .NET assembly, but a native library or a module";
        }
        MetadataReader metadata = reader.GetMetadataReader();
        if (metadata.GetString(metadata.GetAssemblyDefinition().Name) is var name && (name == "" || name.Contains('/')))
        {
            return "the assembly's name is not a valid one";
        }
        CorFlags flags = headers.CorHeader!.Flags;
        Machine machine = headers.CoffHeader.Machine;
        Machine here = RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? Machine.Arm64 : Machine.Amd64;
        bool only32Bit = flags.HasFlag(CorFlags.Requires32Bit) && !flags.HasFlag(CorFlags.Prefers32Bit);
        return only32Bit || (machine is Machine.Amd64 or Machine.Arm64 or Machine.ArmThumb2 && machine != here)
            ? $"built for another processor ({machine}); build it for AnyCPU"
            : null;
    }
}

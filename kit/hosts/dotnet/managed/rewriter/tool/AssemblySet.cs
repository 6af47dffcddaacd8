using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>The assemblies that are being rewritten. Every other one is the framework's.</summary>
internal sealed class AssemblySet : IAssemblyResolver
{
    private readonly Dictionary<string, AssemblyDefinition> members =
        new(StringComparer.OrdinalIgnoreCase);
    private readonly Dictionary<string, AssemblyDefinition?> others = [];
    private readonly Dictionary<TypeReference, TypeDefinition?> definitions = [];
    private readonly Dictionary<TypeReference, Type?> loaded = [];

    public AssemblySet(IEnumerable<string> paths)
    {
        foreach (string path in paths)
        {
            AssemblyDefinition assembly = Read(path);
            ReadSymbols(assembly.MainModule);
            members.TryAdd(assembly.Name.Name, assembly);
        }
    }

    public IEnumerable<ModuleDefinition> Modules => members.Values.Select(each => each.MainModule);

    /// <summary>The type's definition, or null if it is not in the set.</summary>
    public TypeDefinition? Find(TypeReference type)
    {
        if (type.IsArray || type.IsGenericParameter)
            return null;
        type = type.GetElementType();
        if (type is TypeDefinition own)
            return own;
        if (!definitions.TryGetValue(type, out TypeDefinition? found))
        {
            found = members.ContainsKey(type.Scope.Name) ? type.Resolve() : null;
            if (found != null && !Modules.Contains(found.Module))
                found = null; // a facade that forwards to the framework
            definitions[type] = found;
        }
        return found;
    }

    /// <summary>A type of the running framework, which answers far sooner than Cecil can read it.
    /// </summary>
    public Type? Load(TypeReference type)
    {
        if (!loaded.TryGetValue(type, out Type? found))
            loaded[type] = found = Type.GetType($"{type.FullName.Replace('/', '+')}, {type.Scope.Name}");
        return found;
    }

    /// <summary>True for a type of the kit's probes, which synchronise only through the scheduler.
    /// </summary>
    public static bool IsProbe(TypeReference type) => type.Scope.Name == "Awaitcheck.Driver";

    public FieldDefinition? Find(FieldReference field) =>
        field as FieldDefinition ??
        Find(field.DeclaringType)?.Fields.FirstOrDefault(each => each.Name == field.Name);

    public void Write(string folder)
    {
        foreach (ModuleDefinition module in Modules)
        {
            // This drops ReadyToRun code, which has no hooks. The runtime checks no signature.
            module.Attributes = ModuleAttributes.ILOnly;
            module.Architecture = module.Assembly.Name.Name != Framework.CoreLibrary ? TargetArchitecture.I386
                : RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? TargetArchitecture.ARM64
                : TargetArchitecture.AMD64;
            DropUnresolvableConstants(module);
            module.Write(Path.Combine(folder, Path.GetFileName(module.FileName)));
        }
    }

    public AssemblyDefinition? Resolve(AssemblyNameReference name)
    {
        if (members.TryGetValue(name.Name, out AssemblyDefinition? assembly) ||
            others.TryGetValue(name.Name, out assembly))
            return assembly;
        string path = Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), name.Name + ".dll");
        return others[name.Name] = File.Exists(path) ? Read(path) : null;
    }

    public AssemblyDefinition? Resolve(AssemblyNameReference name, ReaderParameters parameters) =>
        Resolve(name);

    public void Dispose()
    {
        foreach (AssemblyDefinition? assembly in members.Values.Concat(others.Values))
            assembly?.Dispose();
    }

    private AssemblyDefinition Read(string path) =>
        AssemblyDefinition.ReadAssembly(path, new ReaderParameters { AssemblyResolver = this });

    private static void ReadSymbols(ModuleDefinition module)
    {
        try
        {
            ISymbolReader? reader = new DefaultSymbolReaderProvider(throwIfNoSymbol: false)
                .GetSymbolReader(module, module.FileName);
            module.ReadSymbols(reader ?? throw new SymbolsNotFoundException("no PDB"),
                               throwIfSymbolsAreNotMaching: false);
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            // A missing or damaged PDB costs the line numbers and nothing else.
        }
    }

    // Cecil cannot write a default value whose enum is in an assembly that is absent, as an
    // optional dependency may be. Only compilers read these values.
    private static void DropUnresolvableConstants(ModuleDefinition module)
    {
        static bool IsUnresolvable(TypeReference type) =>
            type is GenericInstanceType generic
                ? generic.GenericArguments.Any(IsUnresolvable) || generic.Resolve() == null
                : type.MetadataType == MetadataType.ValueType && type.Resolve() == null;

        foreach (TypeDefinition type in module.GetTypes())
        {
            foreach (FieldDefinition field in type.Fields)
            {
                if (field.HasConstant && IsUnresolvable(field.FieldType))
                    field.HasConstant = false;
            }
            foreach (ParameterDefinition parameter in type.Methods.SelectMany(m => m.Parameters))
            {
                if (parameter.HasConstant && IsUnresolvable(parameter.ParameterType))
                    parameter.HasConstant = false;
            }
        }
    }
}

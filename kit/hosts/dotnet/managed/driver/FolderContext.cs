using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Awaitcheck;

/// <summary>Prefers the prepared folder, so that a target named like a part of .NET is the one checked.</summary>
internal sealed class FolderContext : AssemblyLoadContext
{
    private readonly string prepared, original;

    /// <param name="original">The folder that the target came from.</param>
    public FolderContext(string prepared, string original)
        : base("subject")
    {
        (this.prepared, this.original) = (prepared, original);
        Resolving += (_, name) => LoadFrom(original, name);
    }

    protected override Assembly? Load(AssemblyName assemblyName) => LoadFrom(prepared, assemblyName);

    protected override nint LoadUnmanagedDll(string unmanagedDllName)
    {
        foreach (string file in (string[])[unmanagedDllName, $"{unmanagedDllName}.so", $"lib{unmanagedDllName}.so"])
        {
            if (NativeLibrary.TryLoad(Path.Join(original, file), out nint library))
            {
                return library;
            }
        }
        return 0;
    }

    private Assembly? LoadFrom(string folder, AssemblyName name)
    {
        string path = Path.Join(folder, name.Name + ".dll");
        return File.Exists(path) ? LoadFromAssemblyPath(path) : null;
    }
}

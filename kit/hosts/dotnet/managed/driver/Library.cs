using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Awaitcheck;

/// <summary>The target, its dependencies and the code that was generated for it.</summary>
internal static class Library
{
    private static readonly Assembly?[] GeneratedAssemblies = new Assembly?[2];
    private static readonly List<Subject?> Subjects = [];
    private static readonly List<Adapter> Adapters = [];
    private static bool listening;

    public static FolderContext Context { get; set; } = null!;

    /// <summary>Returns 0, or a C string that says why the subject cannot start.</summary>
    public static nint Open(int index)
    {
        try
        {
            if (!listening)
            {
                listening = true;
                Strays.Listen();
            }
            Initialize(Subject(index));
            Contexts.Remember();
            return 0;
        }
        catch (Exception error)
        {
            return Marshal.StringToCoTaskMemUTF8(Errors.InWords(error));
        }
    }

    public static void Close()
    {
        foreach (Adapter adapter in Adapters)
        {
            adapter.Shutdown();
        }
        // The explorer opens the subject again for each schedule, once it has reset the statics.
        Adapters.Clear();
    }

    public static bool Pump()
    {
        bool busy = false;
        for (int i = 0; i < Adapters.Count; i++)
        {
            busy |= Adapters[i].Pump();
        }
        return busy;
    }

    /// <summary>The generated classes of the subjects that are open, and of the adapters: the kit's only ways in.</summary>
    public static IEnumerable<Type> WaysIn() =>
        GeneratedAssemblies.OfType<Assembly>().SelectMany(assembly => assembly.GetTypes())
            .Where(type => !type.IsNested && (Adapters.Exists(adapter => adapter.GetType() == type) || Subjects.Exists(subject =>
                subject?.GetType().Name is { } name && (type.Name.StartsWith(name + "Methods", StringComparison.Ordinal) || type.Name.StartsWith(name + "Handle", StringComparison.Ordinal)))));

    public static bool Contains(MemberInfo member) => AssemblyLoadContext.GetLoadContext(member.Module.Assembly) == Context;

    public static Subject Subject(int index) => (index < Subjects.Count ? Subjects[index] : null) ?? Load(index);

    public static object Create(Form form, string name, Type? argument = null)
    {
        Type type = Generated(form, name);
        return Activator.CreateInstance(argument is null ? type : type.MakeGenericType(argument))!;
    }

    private static Type Generated(Form form, string name) =>
        (GeneratedAssemblies[(int)form] ??= Context.LoadFromAssemblyName(
            new AssemblyName { Name = form == Form.Struct ? "Awaitcheck.Struct" : "Awaitcheck.Class" }))
        .GetType("Awaitcheck.Generated." + name, throwOnError: true)!;

    private static void Initialize(Subject subject)
    {
        foreach (Adapter adapter in subject.Adapters)
        {
            // A subject and its twin often share one.
            if (!Adapters.Exists(known => known.GetType() == adapter.GetType()))
            {
                adapter.Initialize();
                adapter.RouteErrors(error => Strays.Report(Route.Unobserved, error));
                Adapters.Add(adapter);
            }
        }
    }

    private static Subject Load(int index)
    {
        var subject = (Subject)Create(Form.Struct, "Subject" + Convert.ToString(index, null));
        while (Subjects.Count <= index)
        {
            Subjects.Add(null);
        }
        return Subjects[index] = subject;
    }
}

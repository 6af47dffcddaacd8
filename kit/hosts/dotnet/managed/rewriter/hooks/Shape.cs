using System;
using System.Collections.Generic;
using System.Diagnostics.Tracing;
using System.Reflection;
using System.Runtime.ConstrainedExecution;
using System.Runtime.Loader;

namespace Awaitcheck.Hooks;

internal enum Origin
{
    Rewritten,
    Kit,
    /// <summary>Of the framework, and known to share nothing.</summary>
    SelfContained,
    Unseen,
}

/// <summary>What the hooks need to know of a type.</summary>
internal sealed class Shape
{
    public const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Dictionary<Type, Shape> Known = [];

    // From .NET 11 on: the saved frame of a method that the runtime has suspended.
    private static readonly Type? RuntimeFrame = Type.GetType("System.Runtime.CompilerServices.Continuation");

    private readonly Type type;
    private List<FieldInfo>? referringFields;

    private Shape(Type type)
    {
        this.type = type;
        Origin = OriginOf(type);
        // What wraps a handle cannot be put back by copying its fields.
        IsRestorable = Origin == Origin.Rewritten
            ? !type.IsSubclassOf(typeof(CriticalFinalizerObject)) && !type.IsSubclassOf(typeof(EventSource))
            : Origin != Origin.Kit && IsPlainData(type);
    }

    public Origin Origin { get; }

    public bool IsRestorable { get; }

    public static Shape Of(Type type)
    {
        if (Known.TryGetValue(type, out Shape? shape))
            return shape;
        using var own = new Unscheduled();
        return Known[type] = new Shape(type);
    }

    public static Shape Of(object target) => Of(IsOpaque(target) ? RuntimeFrame! : target.GetType());

    /// <summary>True if the object will not tell its type, and so what it refers to.</summary>
    public static bool IsOpaque(object target) => RuntimeFrame?.IsInstanceOfType(target) == true;

    /// <summary>Adds each object that `target` refers to.</summary>
    public void AddReferences(object target, List<object> found)
    {
        if (target is object?[] references)
        {
            foreach (object? element in references)
                Add(element, typeof(object), found);
        }
        else if (target is Array array)
        {
            Type element = type.GetElementType()!;
            if (MayRefer(element))
            {
                foreach (object? value in array)
                    Add(value, element, found);
            }
        }
        else
        {
            foreach (FieldInfo field in referringFields ??= FindReferringFields(type))
                Add(field.GetValue(target), field.FieldType, found);
        }
    }

    /// <summary>The same for the value of a variable, which is in a box if it is a struct.</summary>
    public static void Add(object? value, Type declared, List<object> found)
    {
        if (value == null || value is string or MemberInfo or Assembly or Module or System.Threading.Thread)
            return;
        if (declared.IsValueType)
            Of(value.GetType()).AddReferences(value, found);
        else
            found.Add(value);
    }

    /// <summary>False for a field whose type is in an assembly that is absent.</summary>
    public static bool CanBeRead(FieldInfo field)
    {
        try
        {
            return !field.IsLiteral && !field.FieldType.IsByRefLike;
        }
        catch (Exception error) when (error is System.IO.IOException or TypeLoadException)
        {
            return false;
        }
    }

    private static bool MayRefer(Type type) =>
        !(type.IsPrimitive || type.IsEnum || type.IsPointer || type.IsFunctionPointer);

    private static List<FieldInfo> FindReferringFields(Type type)
    {
        List<FieldInfo> fields = [];
        for (Type? level = type; level != null && MayRefer(level); level = level.BaseType)
        {
            foreach (FieldInfo field in level.GetFields(Declared | BindingFlags.Instance))
            {
                if (CanBeRead(field) && MayRefer(field.FieldType))
                    fields.Add(field);
            }
        }
        return fields;
    }

    private static bool IsPlainData(Type type) =>
        type.IsArray || type.IsValueType || type.IsSubclassOf(typeof(Delegate)) ||
        type.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true ||
        type.Name is "StringBuilder" or "StrongBox`1" or "Stopwatch" or "StartHelper" or "ExecutionContext" ||
        type.Name.StartsWith("Tuple`", StringComparison.Ordinal) ||
        type.IsAssignableTo(typeof(System.Threading.IThreadPoolWorkItem));

    private static Origin OriginOf(Type type)
    {
        if (type.IsArray)
            return Origin.Unseen;
        for (Type? level = type; level != null; level = level.BaseType)
        {
            if (level.Assembly.FullName!.StartsWith("Awaitcheck.Driver,", StringComparison.Ordinal))
                return Origin.Kit;
        }
        // The subject's assemblies have a load context of their own.
        if (AssemblyLoadContext.GetLoadContext(type.Assembly) != AssemblyLoadContext.Default)
            return Origin.Rewritten;
        Type outermost = type;
        while (outermost.DeclaringType != null)
            outermost = outermost.DeclaringType;
        if (Framework.IsSelfContained(outermost.Namespace, outermost.Name))
            return Origin.SelfContained;
        return Framework.IsRewritten(outermost.Namespace, outermost.Name) ||
               Array.IndexOf(Framework.Libraries, type.Assembly.FullName!.Split(',')[0]) >= 0
            ? Origin.Rewritten
            : Origin.Unseen;
    }
}

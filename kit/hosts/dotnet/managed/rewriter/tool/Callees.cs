using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;

namespace Awaitcheck.Rewriter;

internal enum CallKind
{
    /// <summary>Rewritten, one of the kit's probes, or only works out an address.</summary>
    Transparent,
    /// <summary>Touches no shared memory but the struct and the `ref`s that it is given.</summary>
    SelfContained,
    /// <summary>Interlocked or Volatile.</summary>
    Atomic,
    Fence,
    /// <summary>Touches only the collection that it is called on, which is not thread-safe.</summary>
    CollectionRead,
    CollectionChange,
    /// <summary>Touches only the arrays that it is given.</summary>
    Arrays,
    /// <summary>Through an interface or a delegate, so that only the receiver tells.</summary>
    Dispatched,
    /// <summary>One step, which may touch any memory.</summary>
    Unseen,
    Native,
}

/// <summary>What the scheduler has to know about the method that a call goes to. The framework
/// guards what it gives to the rest of itself, so there only atomics and fences count.</summary>
internal sealed class Callees(AssemblySet assemblies, bool isFramework)
{
    private static readonly HashSet<string> TouchNothing =
    [
        "Array.Empty", "Environment.get_NewLine", "Environment.get_ProcessorCount",
        "Environment.get_TickCount", "Environment.get_TickCount64", "GC.KeepAlive",
        "GC.ReRegisterForFinalize", "GC.SuppressFinalize", "MemberInfo.get_Name",
        "MemoryMarshal.CreateReadOnlySpan", "MemoryMarshal.CreateSpan",
        "MemoryMarshal.GetArrayDataReference", "MemoryMarshal.GetReference",
        "ReadOnlySpan`1.get_Item", "ReadOnlySpan`1.get_Length",
        "RuntimeHelpers.EnsureSufficientExecutionStack", "RuntimeHelpers.GetHashCode",
        "RuntimeHelpers.IsReferenceOrContainsReferences",
        "RuntimeHelpers.TryEnsureSufficientExecutionStack", "Span`1.get_Item", "Span`1.get_Length",
        "Unsafe.Add", "Unsafe.AreSame", "Unsafe.As", "Unsafe.AsPointer", "Unsafe.AsRef",
        "Unsafe.BitCast", "Unsafe.IsNullRef", "Unsafe.NullRef", "Unsafe.SizeOf", "Unsafe.SkipInit",
        "Unsafe.Unbox",
    ];

    private static readonly HashSet<string> Collections =
    [
        "Dictionary`2", "HashSet`1", "List`1", "PriorityQueue`2", "Queue`1", "SortedDictionary`2",
        "SortedList`2", "SortedSet`1", "Stack`1", "LinkedList`1",
    ];

    private static readonly string[] Changes =
    [
        "Add", "Clear", "Dequeue", "Enqueue", "Insert", "Pop", "Push", "Remove", "TryAdd",
        "TryDequeue", "TryPop",
    ];

    private static readonly string[] Reads = ["Contains", "Peek", "TryGetValue", "TryPeek", "get_"];

    /// <summary>A library for an older .NET may have its own type with the name of a framework one.</summary>
    public bool IsSubjects(MethodReference method) => !isFramework && assemblies.Find(method.DeclaringType) != null;

    public CallKind KindOf(MethodReference method)
    {
        TypeReference type = method.DeclaringType.GetElementType();
        TypeReference outermost = Signatures.Outermost(type);
        if (outermost.Namespace == "System.Threading" && type.Name is "Interlocked" or "Volatile" or "Thread")
        {
            if (method.Name.EndsWith("Barrier", StringComparison.Ordinal))
                return CallKind.Fence;
            if (method.HasParameters && Signatures.WithoutModifiers(method.Parameters[0].ParameterType).IsByReference)
                return CallKind.Atomic;
        }
        if (isFramework || AssemblySet.IsProbe(type))
            return CallKind.Transparent;
        if (method.DeclaringType.IsArray)
            return CallKind.Unseen;
        if (assemblies.Find(method.DeclaringType) is { } own)
            return KindOfRewritten(own, method);
        if (IsDispatched(type, method))
            return CallKind.Dispatched;
        if (Framework.IsRewritten(outermost.Namespace, outermost.Name) || TouchNothing.Contains(type.Name + "." + method.Name))
            return CallKind.Transparent;
        if (type.FullName == "System.Array" && method.Name is "Clear" or "Copy" or "Fill")
            return CallKind.Arrays;
        if (method.Parameters.Any(parameter => IsView(parameter.ParameterType)))
            return CallKind.Unseen;
        if (Framework.IsSelfContained(outermost.Namespace, outermost.Name) || IsPlainConstructor(method))
            return CallKind.SelfContained;
        return type.Namespace == "System.Collections.Generic" && Collections.Contains(type.Name)
            ? KindOfCollectionCall(type, method)
            : CallKind.Unseen;
    }

    private static CallKind KindOfRewritten(TypeDefinition type, MethodReference method)
    {
        if (type.BaseType?.FullName == "System.MulticastDelegate" && method.Name == "Invoke")
            return CallKind.Dispatched;
        return type.Methods.Any(each => each.IsPInvokeImpl && each.Name == method.Name)
            ? CallKind.Native
            : CallKind.Transparent;
    }

    private static CallKind KindOfCollectionCall(TypeReference type, MethodReference method)
    {
        bool StartsName(string prefix) => method.Name.StartsWith(prefix, StringComparison.Ordinal);
        if (Changes.Any(StartsName) || (method.Name == "set_Item" && type.Name != "List`1"))
            return CallKind.CollectionChange;
        return Reads.Any(StartsName) ? CallKind.CollectionRead : CallKind.Unseen;
    }

    // Through these the callee can reach memory that the call does not name.
    private static bool IsView(TypeReference parameter)
    {
        TypeReference type = Signatures.WithoutModifiers(parameter);
        return type.IsArray || type.IsPointer || type.Name is "Array" or "Span`1" or "ReadOnlySpan`1" or
            "Memory`1" or "ReadOnlyMemory`1" or "IEnumerable`1" or "StringBuilder";
    }

    // That of a delegate, or one that is given nothing to read.
    private static bool IsPlainConstructor(MethodReference method) =>
        method.Name == ".ctor" && method.Parameters.Select(each => each.ParameterType).All(type =>
            type.IsPrimitive || type.IsGenericParameter || type.MetadataType is MetadataType.Object or MetadataType.String);

    private bool IsDispatched(TypeReference type, MethodReference method) =>
        method.HasThis && method.Name != ".ctor" &&
        (type.FullName == "System.Object"
            ? method.Name != nameof(GetType) && method.Name != nameof(MemberwiseClone)
            : assemblies.Load(type) is { } loaded && (loaded.IsInterface || loaded.IsSubclassOf(typeof(MulticastDelegate))));
}

using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Awaitcheck;

/// <summary>Looks into a subject's values by their fields, so that none of its code runs.</summary>
internal static class Identity
{
    private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly ConcurrentDictionary<Type, FieldInfo[]> AllFields = [];
    private static readonly ConcurrentDictionary<(Type Wrapper, Type Payload), FieldInfo?> Payloads = [];

    /// <summary>The same object, or structs whose fields are the same.</summary>
    public static bool Same(object? first, object? second)
    {
        if (first is not ValueType || first.GetType() != second?.GetType())
        {
            return ReferenceEquals(first, second);
        }
        if (first.GetType().IsPrimitive)
        {
            return first.Equals(second);
        }
        foreach (FieldInfo field in first.GetType().GetFields(Fields))
        {
            object? a = field.GetValue(first), b = field.GetValue(second);
            if (!(a is Pointer ? a.Equals(b) : Same(a, b)))
            {
                return false;
            }
        }
        return true;
    }

    /// <summary>Two structs that only carry equal results share nothing.</summary>
    public static bool SameObject(object? first, object? second) => Same(first, second) && HasObject(first);

    public static Exception? FindException(object? value, int depth = 3)
    {
        if (value is null or Exception || depth == 0 || value.GetType().IsPrimitive)
        {
            return value as Exception;
        }
        foreach (FieldInfo field in FieldsOf(value.GetType()))
        {
            if (!field.FieldType.IsPrimitive && FindException(field.GetValue(value), depth - 1) is { } error)
            {
                return error;
            }
        }
        return null;
    }

    /// <summary>Where a generic struct such as Result&lt;T&gt; keeps its T, if it has one such place and nothing lazy.</summary>
    public static FieldInfo? PayloadOf(object? wrapper, Type payload) =>
        wrapper is ValueType ? Payloads.GetOrAdd((wrapper.GetType(), payload), static key => FindPayload(FieldsOf(key.Wrapper), key.Payload)) : null;

    private static FieldInfo? FindPayload(FieldInfo[] fields, Type payload) =>
        Array.FindAll(fields, field => field.FieldType == payload && IsOfTypeParameter(field)) is [var only]
        && Array.TrueForAll(fields, field => field == only || IsInert(field.FieldType)) ? only : null;

    private static bool IsInert(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string) || type.IsAssignableTo(typeof(Exception))
        || type == typeof(ExceptionDispatchInfo);

    private static bool IsOfTypeParameter(FieldInfo field) => field.DeclaringType is { IsGenericType: true } owner
        && owner.GetGenericTypeDefinition().GetField(field.Name, Fields)!.FieldType.IsGenericParameter;

    private static FieldInfo[] FieldsOf(Type? type) => type is null ? []
        : AllFields.GetOrAdd(type, static type => [.. type.GetFields(Fields | BindingFlags.DeclaredOnly), .. FieldsOf(type.BaseType)]);

    private static bool HasObject(object? value) => value is ValueType
        ? !value.GetType().IsPrimitive && Array.Exists(value.GetType().GetFields(Fields), field => HasObject(field.GetValue(value)))
        : value is not null;
}

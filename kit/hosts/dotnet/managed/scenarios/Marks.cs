using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Awaitcheck.Scenarios;

/// <summary>Reads the test frameworks' attributes and objects by name, so that any version will do.</summary>
internal static class Marks
{
    public const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    public static IEnumerable<Type> Lineage(this Type? type) => type is null ? [] : [type, .. type.BaseType.Lineage()];

    /// <summary>True if the type, a base of it or one of its interfaces has one of these names.</summary>
    public static bool IsA(this Type type, params string[] names) =>
        type.Lineage().Concat(type.GetInterfaces()).Any(level => names.Contains(level.Name.Split('`')[0]));

    public static object[] Marked(this ICustomAttributeProvider member, params string[] names) =>
        [.. member.GetCustomAttributes(inherit: true).Where(mark => mark.GetType().IsA(names))];

    /// <summary>The value of a property, or null if there is no such property.</summary>
    public static object? Get(this object target, string property) =>
        target.GetType().Lineage().Select(level => level.GetProperty(property, Any | BindingFlags.DeclaredOnly))
            .FirstOrDefault(found => found is not null)?.GetMethod!.Call(target);

    /// <summary>The methods with such an attribute, those of a base class first.</summary>
    public static MethodInfo[] MethodsMarked(this Type type, params string[] names) =>
    [
        .. type.Lineage().SelectMany(level => level.GetMethods(Any | BindingFlags.DeclaredOnly))
            .DistinctBy(method => method.GetBaseDefinition()).Where(method => method.Marked(names).Length > 0)
            .OrderBy(method => method.GetBaseDefinition().DeclaringType.Lineage().Count()),
    ];

    /// <summary>The value of a static property or field, or the result of a static method.</summary>
    public static object? Evaluate(this Type type, string name, object?[]? arguments = null) =>
        type.Lineage().SelectMany(level => level.GetMember(name, (Any & ~BindingFlags.Instance) | BindingFlags.DeclaredOnly))
            .FirstOrDefault(member => member is not MethodInfo method || method.GetParameters().Length >= (arguments?.Length ?? 0)) switch
        {
            PropertyInfo property => property.GetMethod!.Call(null),
            FieldInfo field => field.GetValue(null),
            MethodInfo method => method.Call(null, Row.Fit(arguments ?? [], method)),
            _ => throw new UnsupportedException($"{type.Name} has no static member {name}"),
        };
}

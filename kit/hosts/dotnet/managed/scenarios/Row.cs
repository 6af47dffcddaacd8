using System;
using System.ComponentModel;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Awaitcheck.Hooks;

namespace Awaitcheck.Scenarios;

/// <summary>One set of arguments for a test.</summary>
internal sealed record Row(object?[] Arguments)
{
    public object?[] ClassArguments { get; init; } = [];

    public string? SkipReason { get; init; }

    public StrongBox<object?>? ExpectedResult { get; init; }

    /// <summary>Converts the values as the test frameworks do, and fills in optional and `params` ones.</summary>
    public static object?[] Fit(object?[] values, MethodBase method)
    {
        ParameterInfo[] parameters = method.GetParameters();
        if (parameters is [.., var last] && last.IsDefined(typeof(ParamArrayAttribute)) && values.Length >= last.Position
            && !(values.Length == parameters.Length && last.ParameterType.IsInstanceOfType(values[^1])))
        {
            values = [.. values[..last.Position], values[last.Position..]];
        }
        if (values.Length > parameters.Length || parameters.Skip(values.Length).Any(parameter => !parameter.IsOptional))
        {
            throw new UnsupportedException($"it has {parameters.Length} parameters, and a row has {values.Length} values");
        }
        return Array.ConvertAll(parameters, parameter => parameter.Position < values.Length ? Fit(values[parameter.Position], parameter.ParameterType) : parameter.DefaultValue);
    }

    /// <summary>For a message. It runs none of the test's own code, which would add steps.</summary>
    public string Label()
    {
        using var own = new Unscheduled();
        object?[] values = [.. ClassArguments, .. Arguments];
        return values.Length == 0 ? "" : $" for ({string.Join(", ", values.Select(Show))})";
    }

    public static object? Fit(object? value, Type type)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        return value switch
        {
            _ when value is null || type.IsInstanceOfType(value) => value,
            Array elements when type.IsArray => FitElements(elements, type.GetElementType()!),
            not string when type.IsEnum => Enum.ToObject(type, value),
            IConvertible when type.IsAssignableTo(typeof(IConvertible)) && !type.IsEnum => Convert.ChangeType(value, type, CultureInfo.InvariantCulture),
            _ when type.GetMethod("op_Implicit", [value.GetType()]) is { } conversion => conversion.Call(null, value),
            string text when TypeDescriptor.GetConverter(type) is var converter && converter.CanConvertFrom(typeof(string)) => converter.ConvertFromInvariantString(text),
            _ => throw new UnsupportedException($"a row has a {value.GetType().Name} for a parameter of the type {type.Name}"),
        };
    }

    private static Array FitElements(Array elements, Type type)
    {
        var fitted = Array.CreateInstance(type, elements.Length);
        for (int i = 0; i < elements.Length; i++)
        {
            fitted.SetValue(Fit(elements.GetValue(i), type), i);
        }
        return fitted;
    }

    private static string? Show(object? value) => value switch
    {
        null => "null",
        string text => $"\"{text}\"",
        Enum or decimal or TimeSpan or Type => Convert.ToString(value, CultureInfo.InvariantCulture),
        _ => value.GetType().IsPrimitive ? Convert.ToString(value, CultureInfo.InvariantCulture) : value.GetType().Name,
    };
}

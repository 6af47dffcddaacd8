using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Awaitcheck.Scenarios;

/// <summary>The rows that a test's attributes give it. Those of a data source are made anew in each
/// schedule, since the test may change them.</summary>
internal static class Rows
{
    public static Func<IEnumerable<Row>> Of(Type type, MethodInfo method)
    {
        List<Func<IEnumerable<Row>>> sources = [.. method.GetCustomAttributes(inherit: true).Select(mark => SourceOf(mark, type, method)).OfType<Func<IEnumerable<Row>>>()];
        if (sources.Count == 0 || method.GetParameters().Any(parameter => parameter.Marked("IParameterDataSource").Length > 0))
        {
            Row[] combinations = Combine(method);
            sources.Add(() => combinations);
        }
        Row[] classes = ClassRows(type);
        return () =>
            from ofClass in classes
            from row in sources.SelectMany(source => source())
            select row with { ClassArguments = ofClass.Arguments, SkipReason = ofClass.SkipReason ?? row.SkipReason };
    }

    private static Row[] ClassRows(Type type)
    {
        if (type.Marked("TestFixtureSourceAttribute").Length > 0)
        {
            throw new UnsupportedException("its class has a [TestFixtureSource], which is not supported");
        }
        Row[] rows = [.. type.Marked("TestFixtureAttribute").Select(mark => RowOf(mark, "Arguments")).Where(row => row.Arguments.Length > 0)];
        return rows.Length > 0 ? rows : [new([])];
    }

    private static Func<IEnumerable<Row>>? SourceOf(object mark, Type type, MethodInfo method)
    {
        Type kind = mark.GetType();
        if (kind.IsA("TestCaseAttribute"))
        {
            Row row = RowOf(mark, "Arguments");
            return () => [row];
        }
        Func<object?>? read = kind.Name.Split('`')[0] switch
        {
            "MemberDataAttribute" => () => (mark.Get("MemberType") as Type ?? type).Evaluate((string)mark.Get("MemberName")!, (mark.Get("Arguments") ?? mark.Get("Parameters")) as object?[]),
            "TestCaseSourceAttribute" => () => mark.Get("SourceName") is string name
                ? (mark.Get("SourceType") as Type ?? type).Evaluate(name, mark.Get("MethodParams") as object?[])
                : Activator.CreateInstance((Type)mark.Get("SourceType")!),
            _ when kind.IsA("DataAttribute", "IDataAttribute", "ITestDataSource") => () => AskForData(mark, method),
            _ => null,
        };
        if (read is null && kind.IsA("ITestBuilder") && !kind.IsA("CombinatorialAttribute"))
        {
            throw new UnsupportedException($"its data comes from [{kind.Name.Replace("Attribute", "", StringComparison.Ordinal)}], which is not supported");
        }
        return read is null ? null : () => (read() as IEnumerable ?? throw new UnsupportedException("its data source is asynchronous, which is not supported"))
            .Cast<object?>().Select(item => RowOfItem(item, method)).Select(row => row with { SkipReason = SkipReason(mark) ?? row.SkipReason });
    }

    // xunit 3 also passes a list of things to dispose of, and answers with a ValueTask.
    private static object? AskForData(object mark, MethodInfo method)
    {
        MethodInfo getData = (mark.GetType().GetInterface("IDataAttribute") ?? mark.GetType().GetInterface("ITestDataSource") ?? mark.GetType())
            .GetMethods().First(each => each.Name == "GetData" && each.GetParameters() is [{ ParameterType.Name: nameof(MethodInfo) }, ..]);
        object? data = getData.Call(mark, [method, .. getData.GetParameters().Skip(1).Select(each => Activator.CreateInstance(each.ParameterType))]);
        return data is IEnumerable ? data : data?.Get("Result");
    }

    private static Row RowOfItem(object? item, MethodInfo method) => item switch
    {
        object?[] values when item.GetType() == typeof(object[]) => new(values),
        not null when item.GetType().IsA("ITestCaseData") => RowOf(item, "Arguments"),
        not null when item.GetType().GetInterface("ITheoryDataRow") is { } row => new((object?[])row.GetMethod("GetData")!.Call(item)!) { SkipReason = SkipReason(item) },
        Array values when method.GetParameters().Length > 1 => new([.. values.Cast<object?>()]),
        ITuple tuple when method.GetParameters().Length > 1 => new([.. Enumerable.Range(0, tuple.Length).Select(i => tuple[i])]),
        _ => new([item]),
    };

    private static Row RowOf(object data, string property) => new((object?[]?)data.Get(property) ?? [null])
    {
        SkipReason = SkipReason(data),
        ExpectedResult = data.Get("HasExpectedResult") is true ? new(data.Get("ExpectedResult")) : null,
    };

    private static string? SkipReason(object data) =>
        ((data.Get("SkipWhen") ?? data.Get("SkipUnless")) is null ? data.Get("Skip") ?? data.Get("IgnoreMessage") : null) as string
        ?? (data.Get("RunState")?.ToString() is "Ignored" or "Explicit" or "Skipped" || data.Get(data.GetType().IsA("IDataAttribute") ? "ExplicitAsNullable" : "Explicit") is true ? "its row is marked to be skipped" : null);

    /// <summary>NUnit's values for each parameter, in every combination.</summary>
    private static Row[] Combine(MethodInfo method)
    {
        IEnumerable<object?[]> rows = [[]];
        foreach (ParameterInfo parameter in method.GetParameters())
        {
            object?[] values = ValuesOf(parameter);
            rows = rows.SelectMany(row => values.Select(value => (object?[])[.. row, value]));
        }
        object? test = method.Marked("TestAttribute").FirstOrDefault();
        return [.. rows.Take(1000).Select(row => new Row(row) { ExpectedResult = test?.Get("ExpectedResult") is { } expected ? new(expected) : null })];
    }

    private static object?[] ValuesOf(ParameterInfo parameter)
    {
        CustomAttributeData? mark = parameter.CustomAttributes.FirstOrDefault(each => each.AttributeType.Name == "ValuesAttribute");
        return mark?.ConstructorArguments switch
        {
            [] when parameter.ParameterType == typeof(bool) => [false, true],
            [] when parameter.ParameterType.IsEnum => [.. Enum.GetValues(parameter.ParameterType).Cast<object>()],
            [{ Value: IEnumerable<CustomAttributeTypedArgument> values }] => [.. values.Select(each => each.Value)],
            [_, ..] values => [.. values.Select(each => each.Value)],
            _ => throw new UnsupportedException($"the values of its parameter {parameter.Name} come from a source that is not supported"),
        };
    }
}

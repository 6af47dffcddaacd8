using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Awaitcheck.Scenarios;

/// <summary>One test method. Each schedule runs all that its framework would run for it alone.</summary>
internal sealed class Test
{
    private readonly Type type;
    private readonly MethodInfo method;
    private readonly Func<IEnumerable<Row>> rows;
    private readonly Fixture fixture;
    private readonly object? fact, expectedException;
    private readonly NUnitContext? nunit;

    private Test(Type type, MethodInfo method)
    {
        (this.type, this.method) = (type, method);
        RefuseWhatIsUnsupported();
        rows = Rows.Of(type, method);
        fixture = new Fixture(type, method);
        fact = method.Marked("FactAttribute").FirstOrDefault();
        expectedException = method.Marked("ExpectedExceptionBaseAttribute").FirstOrDefault();
        nunit = NUnitContext.For(method);
    }

    /// <param name="parameters">The name of each one's type; empty for an array.</param>
    public static Test Find(Type type, string name, string[] parameters) => new(
        type,
        type.Lineage().SelectMany(level => level.GetMethods(Marks.Any | BindingFlags.DeclaredOnly)).First(method =>
            method.Name == name && method.GetParameters() is var own && own.Length == parameters.Length
            && own.Zip(parameters).All(pair => pair.Second == "" || pair.First.ParameterType.Name == pair.Second)));

    public Row RowAt(int index, int lastIndex)
    {
        Row[] rest;
        try
        {
            rest = [.. rows().Skip(index).Take(2)];
        }
        catch (Exception error) when (error is not UnsupportedException)
        {
            throw new UnsupportedException($"its data could not be read ({error.GetType().Name}: {error.Message})");
        }
        return rest switch
        {
            [] when index == 0 => throw new UnsupportedException("its data source has no rows"),
            [] => throw new SkippedException("it has no more rows"),
            [_, _] when index == lastIndex => throw new UnsupportedException($"it has more than {lastIndex + 1} rows of data, and the rest were not run"),
            _ => (rest[0].SkipReason ?? SkipReason()) is { } reason ? throw new SkippedException(reason) : rest[0],
        };
    }

    public async Task RunAsync(Row row)
    {
        object? results = nunit?.Begin();
        MethodInfo closed = Close(method, row.Arguments);
        object?[] arguments = Row.Fit(row.Arguments, closed);
        var cleanUps = new Stack<Func<ValueTask>>();
        ExceptionDispatchInfo? early = null;
        try
        {
            object? instance = await fixture.SetUpAsync(row.ClassArguments, cleanUps).ConfigureAwait(false);
            await RunBodyAsync(closed, instance, arguments, row).ConfigureAwait(false);
        }
        catch (Exception error) when (Failures.EndingOf(error) != Ending.Failed)
        {
            // A failure ends the schedule at once, but an early pass still has to clean up.
            early = ExceptionDispatchInfo.Capture(error);
        }
        while (cleanUps.TryPop(out Func<ValueTask>? cleanUp))
        {
            await cleanUp().ConfigureAwait(false);
        }
        NUnitContext.ThrowRecordedFailure(results);
        early?.Throw();
    }

    private static MethodInfo Close(MethodInfo method, object?[] arguments) => !method.IsGenericMethodDefinition ? method :
        method.MakeGenericMethod([.. method.GetGenericArguments().Select(open =>
            Array.FindIndex(method.GetParameters(), parameter => parameter.ParameterType == open) is >= 0 and var at && at < arguments.Length
                ? arguments[at]?.GetType() ?? typeof(object)
                : throw new UnsupportedException($"its type parameter {open.Name} cannot be told from its arguments"))]);

    private async ValueTask RunBodyAsync(MethodInfo closed, object? instance, object?[] arguments, Row row)
    {
        object? result;
        try
        {
            result = await closed.CallAsync(instance, arguments).ConfigureAwait(false);
        }
        catch (Exception error) when (IsExpected(error))
        {
            return;
        }
        if (expectedException is not null)
        {
            throw new InvalidOperationException($"It was expected to throw {(expectedException.Get("ExceptionType") as Type)?.Name}, and did not.");
        }
        if (row.ExpectedResult is { Value: var expected } && !Equals(result is null ? expected : Row.Fit(expected, result.GetType()), result))
        {
            throw new InvalidOperationException($"It was expected to return {expected}, and returned {result}.");
        }
    }

    private bool IsExpected(Exception error) =>
        expectedException?.Get("ExceptionType") is Type expected
        && (error.GetType() == expected || (expectedException.Get("AllowDerivedTypes") is true && expected.IsInstanceOfType(error)));

    // An attribute that derives from xunit's sets this in its constructor, and xunit 3 has conditions.
    private string? SkipReason()
    {
        bool Holds(string condition, bool otherwise) =>
            fact.Get(condition) is string name ? (fact.Get("SkipType") as Type ?? type).Evaluate(name) is true : otherwise;
        return fact?.Get("Skip") is string reason && Holds("SkipWhen", otherwise: true) && !Holds("SkipUnless", otherwise: false) ? reason : null;
    }

    private void RefuseWhatIsUnsupported()
    {
        if (type.ContainsGenericParameters)
        {
            throw new UnsupportedException("its class is generic, which is not supported");
        }
        if (!Awaiting.CanAwait(method.ReturnType) && !method.ReturnType.IsGenericParameter)
        {
            throw new UnsupportedException($"it returns {method.ReturnType.Name}, which has no GetAwaiter method of its own");
        }
        foreach (Type mark in method.GetCustomAttributes(inherit: true).Concat(type.GetCustomAttributes(inherit: true)).Select(each => each.GetType()))
        {
            if (ChangesHowItRuns(mark))
            {
                throw new UnsupportedException($"it has [{mark.Name.Replace("Attribute", "", StringComparison.Ordinal)}], whose part in running it is not supported");
            }
        }
    }

    private static bool ChangesHowItRuns(Type mark)
    {
        if (mark.FullName is "TUnit.Core.TestAttribute" || mark.IsA("BeforeAfterTestAttribute", "IBeforeAfterTestAttribute", "ITestAction", "PlatformAttribute", "ConditionBaseAttribute"))
        {
            return true;
        }
        bool isBuiltIn = mark.Namespace is "NUnit.Framework" or "Microsoft.VisualStudio.TestTools.UnitTesting" || mark.Name is "FactAttribute" or "TheoryAttribute" or "SkippableFactAttribute" or "SkippableTheoryAttribute";
        return !isBuiltIn && (mark.IsA("TestMethodAttribute", "ExpectedExceptionBaseAttribute", "ICommandWrapper")
            || mark.CustomAttributes.Any(own => own.AttributeType.Name == "XunitTestCaseDiscovererAttribute"));
    }
}

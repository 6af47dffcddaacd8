using System;
using System.Collections;
using System.Linq;
using System.Reflection;

namespace Awaitcheck.Scenarios;

/// <summary>NUnit's assertions record what they find in the context of the running test, and a failure
/// counts there even if its exception is lost.</summary>
internal sealed class NUnitContext(Type context, MethodInfo test)
{
    public static NUnitContext? For(MethodInfo test) =>
        test.GetCustomAttributes(inherit: true).SelectMany(mark => mark.GetType().Lineage()).FirstOrDefault(type => type.Namespace == "NUnit.Framework")
            ?.Assembly.GetType("NUnit.Framework.Internal.TestExecutionContext") is { } context ? new(context, test) : null;

    /// <summary>Gives this schedule a context of its own, and returns its result.</summary>
    public object Begin()
    {
        object Create(string name, params object[] arguments) => Activator.CreateInstance(context.Assembly.GetType("NUnit.Framework.Internal." + name)!, arguments)!;
        object current = Create("TestExecutionContext");
        object running = Create("TestMethod", Create("MethodWrapper", test.ReflectedType!, test));
        object result = running.GetType().GetMethod("MakeTestResult")!.Call(running)!;
        context.GetProperty("CurrentTest")!.SetValue(current, running);
        context.GetProperty("CurrentResult")!.SetValue(current, result);
        context.GetMethod("EstablishExecutionEnvironment")!.Call(current);
        return result;
    }

    public static void ThrowRecordedFailure(object? result)
    {
        foreach (object assertion in result?.Get("AssertionResults") as IEnumerable ?? Array.Empty<object>())
        {
            if (assertion.Get("Status")!.ToString() is "Failed" or "Error")
            {
                throw new InvalidOperationException($"An assertion failed, and its exception was lost: {assertion.Get("Message")}");
            }
        }
    }
}

using System.Globalization;
using System.Reflection;

namespace Peers;

/// <summary>`Peers search SECONDS` or `Peers stress SECONDS`, on the class $SCENARIO of the assembly
/// $SCENARIOS. It also gives `coyote test` its entry, so that the scenarios refer to no tool.</summary>
public static class Program
{
    internal static Func<Task> Scenario { get; } = Assembly.LoadFrom(Environment.GetEnvironmentVariable("SCENARIOS")!)
        .GetType(Environment.GetEnvironmentVariable("SCENARIO")!, throwOnError: true)!.GetMethod("Run")!.CreateDelegate<Func<Task>>();

    [Microsoft.Coyote.SystematicTesting.Test]
    public static Task Test() => Scenario();

    private static void Main(string[] arguments)
    {
        int seconds = int.Parse(arguments[1], CultureInfo.InvariantCulture);
        Console.WriteLine(arguments[0] == "stress" ? StressLoop.Run(TimeSpan.FromSeconds(seconds)) : CoyoteSearch.Run(seconds));
        Environment.Exit(0); // threads may be deadlocked
    }
}

using System;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Writes Subject.Invoke, which calls the members of a role and awaits them as the compiler would.</summary>
internal static class MemberCode
{
    public static string For(World world, RoleShape shape) => shape.Overloads.Count == 0 ? "" : $$"""
        public override void Invoke(int overload, Invocation use)
        {
            switch (overload)
            {
                {{string.Concat(shape.Overloads.Select((_, index) => $"case {index}: Invoke{index}(use); break;"))}}
            }
        }
        {{string.Concat(shape.Overloads.Select((overload, index) => $"static void Invoke{index}(Invocation use) {{ {Body(world, shape, overload)} }}\n"))}}
        {{Inputs.FinishInput}}
        {{(shape.Role == Role.Sequence ? Sequences.Producers : "")}}
        """;

    /// <summary>The overload's code as a user would write it.</summary>
    public static string Listing(World world, Overload overload) =>
        (AwaitableOf(world, overload) is null ? "" : "await ") + Regex.Replace(overload.Code, @"\w+::|@", "");

    public static string Fill(string code, string instance, string number = "", string holder = "") => code
        .Replace("$x", instance, StringComparison.Ordinal).Replace("$n", number, StringComparison.Ordinal).Replace("$h", holder, StringComparison.Ordinal);

    /// <summary>A struct is used inside its box, so that every call sees what the others did.</summary>
    public static string Unboxed(ITypeSymbol type, string boxed) => type.IsValueType ? $"Unsafe.Unbox<{type.Code()}>({boxed})" : $"(({type.Code()}){boxed})";

    // An event that is awaitable itself is not awaited when it is made.
    private static Awaitable? AwaitableOf(World world, Overload overload) =>
        overload.Returns is null || overload.Member == Member.Create ? null : Awaitable.Find(world, overload.Returns);

    private static string Body(World world, RoleShape shape, Overload overload)
    {
        string Filled(string code) => Fill(code, shape.Instance is null ? "" : Unboxed(shape.Instance, "use.Instance"),
            overload.Member == Member.Put ? $"use.Call.Result<{shape.Item!.Code()}>(use.Number)" : "(int)use.Number", "use.Holder")
            .Replace("$s", "use.TokenSource", StringComparison.Ordinal);

        string Deliver(string expression, bool isVoid) => isVoid
            ? $"{expression}; outcome = Outcome.Valueless;"
            : $"var value = {expression}; outcome = use.{overload.Reading}({Filled(overload.Result)});";

        if (AwaitableOf(world, overload) is not { } awaitable)
        {
            return $"Outcome outcome; {Deliver(Filled(overload.Code), overload.Returns is null)} use.Call.Deliver(outcome);";
        }
        return $$"""
            var task = {{Filled(overload.Code)}};
            use.HasReturned = true;
            var awaiter = {{awaitable.Fetch("task")}};
            void Resume()
            {
                Outcome outcome;
                try { {{Deliver("awaiter.GetResult()", awaitable.IsValueless)}} }
                catch (Exception error) { outcome = Outcome.Failure(error); }
                use.Call.Deliver(outcome);
            }
            if (awaiter.IsCompleted) Resume();
            else (({{(awaitable.IsCritical ? "ICriticalNotifyCompletion)awaiter).Unsafe" : "INotifyCompletion)awaiter).")}}OnCompleted(Resume);
            """;
    }
}

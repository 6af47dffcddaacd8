using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Writes the classes through which the driver reaches a subject's tasks and adapters.</summary>
internal static class HandleCode
{
    // The first is AWC_WAY_WITHOUT_CONTEXT.
    private static readonly (string Name, string Call)[] ValueTaskWays = [("ConfigureAwait", "ConfigureAwait(false)"), ("AsTask", "AsTask()"), ("Preserve", "Preserve()")];

    /// <summary>The extra ways to consume a task, in words and as a statement.</summary>
    public static (string Name, string Code)[] Ways(Binding binding) =>
    [
        ("an await in an async Task method", "_ = AwaitFromTask()"),
        .. (binding.IsValueTaskSource ? ValueTaskWays : []).Select(way => (way.Call, $"_ = AwaitThrough{way.Name}()")),
        .. binding.Consumers.Select(hook => ($"the adapter's {hook.Name}", $"{hook.Code()}(Task, {Succeed(hook)}, Call.DeliverError)")),
    ];

    public static string For(Plan plan) => $$"""
        [Obsolete] sealed class Subject{{plan.Index}} : Subject
        {
            public override bool IsGeneric => {{(plan.Units[0].Suffix == Unit.Generic ? "true" : "false")}};
            protected override Codec DefaultCodec => {{plan.DefaultCodec}};
            public override Adapter[] Adapters => new Adapter[] { {{string.Join(", ", plan.Adapters.Select(adapter => $"new {adapter.ClassName}()"))}} };
            {{(plan.Default!.Shape is { } shape ? MemberCode.For(plan.World, shape) : "")}}
        }
        {{string.Concat(plan.Units.Select(unit => Handle(plan, unit)))}}
        """;

    public static string For(AdapterFile adapter)
    {
        string Forward(string name, string declaration, string argument = "") =>
            adapter.Hooks.Find(hook => hook.Name == name) is { } hook ? $"public override {declaration} => {hook.Code()}({argument});" : "";

        return $$"""
            [Obsolete] sealed class {{adapter.ClassName}} : Adapter
            {
                {{Forward("Initialize", "void Initialize()")}}
                {{Forward("Shutdown", "void Shutdown()")}}
                {{Forward("Pump", "bool Pump()")}}
                {{Forward("RouteErrors", "void RouteErrors(Action<Exception> report)", "report")}}
            }
            """;
    }

    /// <summary>The statement that sets <c>outcome</c> from an expression that gives a task's result.</summary>
    public static string Outcome(Awaitable awaitable, string expression, string decoder) => awaitable.IsValueless
        ? $"{{ {expression}; outcome = Outcome.Valueless; }}"
        : $"{{ var value = {expression}; outcome = {decoder}(value); }}";

    private static string Handle(Plan plan, Unit unit)
    {
        Binding binding = unit.Binding;
        return $$"""
            [Obsolete] sealed class Subject{{plan.Index}}Handle{{unit.Suffix}} : {{binding.HandleType}}
            {
                {{(binding.Awaitable is { } awaitable ? Awaiting(binding, awaitable) : "")}}
                {{(binding.Status is { } status ? $"public override Status GetStatus() => {status};" : "")}}
                {{(binding.Source is { } source ? $"public override void MakeSource() {{ {source.Code} }}" : "")}}
                {{(binding.Source?.TryCode is { } answer ? $"public override bool TryFinishSource(long number, Exception error) => {answer};" : "")}}
                {{(binding.Source?.ResetCode is { } reset ? $"public override bool ResetSource() {{ {reset} }}" : "")}}
            }
            """;
    }

    private static string Awaiting(Binding binding, Awaitable awaitable) => $$"""
        protected override {{awaitable.Awaiter.Code()}} FetchAwaiter() =>
            {{awaitable.Fetch(binding.ObserveHook is { } observe ? $"{observe.Code()}(Task)" : "Task")}};

        public override bool IsCompleted() => Awaiter.IsCompleted;

        public override Outcome Read(bool rethrows)
        {
            Outcome outcome;
            try {{Outcome(awaitable, "Awaiter.GetResult()", "Call.Returned")}}
            catch (Exception error) when (!rethrows) { outcome = Outcome.Failure(error); }
            Call.SawSideEffect(Call.SideEffect, outcome);
            return outcome;
        }

        public override void Consume(int way)
        {
            switch (way)
            {
                {{string.Concat(Ways(binding).Select((way, index) => $"case {index}: {way.Code}; break;"))}}
            }
        }

        async Task AwaitFromTask()
        {
            Outcome outcome;
            try {{Outcome(awaitable, "await this", "Call.Returned")}}
            catch (Exception error) { outcome = Outcome.Failure(error); }
            Call.SawSideEffect(Call.SideEffect, outcome);
            Call.Deliver(outcome);
        }

        {{(binding.IsValueTaskSource ? string.Concat(ValueTaskWays.Select(way => AwaitThrough(awaitable, way.Name, way.Call))) : "")}}
        """;

    private static string AwaitThrough(Awaitable awaitable, string name, string call) => $$"""
        async Task AwaitThrough{{name}}()
        {
            Outcome outcome;
            try {{Outcome(awaitable, $"await Task.{call}", "Call.Returned")}}
            catch (Exception error) { outcome = Outcome.Failure(error); }
            Call.Deliver(outcome);
        }
        """;

    private static string Succeed(IMethodSymbol hook) => hook.Parameters[1].Type is INamedTypeSymbol { Arity: 0 }
        ? "() => Call.Deliver(Outcome.Valueless)"
        : "value => Call.Deliver(Call.Returned(value))";
}

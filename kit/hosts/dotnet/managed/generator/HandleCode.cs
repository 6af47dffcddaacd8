using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

/// <summary>Writes the classes through which the driver reaches a subject's tasks and adapters.</summary>
internal static class HandleCode
{
    public static string For(Plan plan) => $$"""
        [Obsolete] sealed class Subject{{plan.Index}} : Subject
        {
            public override bool IsGeneric => {{(plan.Units[0].Suffix == Unit.Generic ? "true" : "false")}};
            protected override Codec DefaultCodec => {{plan.DefaultCodec}};
            public override Adapter[] Adapters => new Adapter[] { {{string.Join(", ", plan.Adapters.Select(adapter => $"new {adapter.ClassName}()"))}} };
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
                {{(binding.Source?.ResetCode is { } reset ? $"public override void ResetSource() => {reset};" : "")}}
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
                case 0: _ = AwaitFromTask(); break;
                {{string.Concat(binding.Consumers.Select((hook, index) => $"case {index + 1}: {hook.Code()}(Task, {Succeed(hook)}, Call.DeliverError); break;"))}}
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
        """;

    private static string Succeed(IMethodSymbol hook) => hook.Parameters[1].Type is INamedTypeSymbol { Arity: 0 }
        ? "() => Call.Deliver(Outcome.Valueless)"
        : "value => Call.Deliver(Call.Returned(value))";
}

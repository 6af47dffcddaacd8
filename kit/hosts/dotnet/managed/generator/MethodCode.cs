using System.Linq;

namespace Awaitcheck.Generator;

/// <summary>Writes the async methods of kit/core/method.h for one task type.</summary>
internal sealed class MethodCode(Plan plan, Unit unit, Form form)
{
    private const string AwaitProbe = """
        switch (step.Operation)
        {
            case Operation.AwaitCritical: await new CriticalProbe(step); break;
            case Operation.AwaitPlain: await new PlainProbe(step); break;
            case Operation.AwaitObject: await step.ObjectProbe(); break;
            case Operation.AwaitDisguised: await (IPlainProbe)step.ObjectProbe(); break;
            case Operation.AwaitTaskWithoutContext: await step.ForeignTask().ConfigureAwait(false); break;
            case Operation.AwaitValueTask: await step.ForeignValueTask(); break;
            case Operation.AwaitYield: await Task.Yield(); break;
            default: await step.ForeignTask(); break;
        }
        """;

    private readonly Binding binding = unit.Binding;

    private string TaskType => binding.Task?.Code() ?? "void";

    private string Result => binding.Argument is { } type ? $"call.Result<{type.Code()}>(step.Number)" : "";

    public static string For(Plan plan, Form form) => string.Concat(plan.Units.Select(unit => new MethodCode(plan, unit, form).Class()));

    private string Class() => $$"""
        [Obsolete] sealed class Subject{{plan.Index}}Methods{{unit.Suffix}} : Methods
        {
            public override void CallSmall(Call call) => {{Entry("Small")}};
            public override void CallWatched(Call call) => {{Entry("Watched")}};
            public override void CallLarge(Call call)
            {
                if (call.MachineSize == 128) CallLarge<Ballast128>(call);
                else if (call.MachineSize == 8192) CallLarge<Ballast8192>(call);
                else CallLarge<Ballast512>(call);
            }
            static void CallLarge<TBallast>(Call call) => {{Entry("Large<TBallast>")}};
            {{AsyncMethod("Small", "", "")}}
            {{AsyncMethod("Large<TBallast>", "TBallast ballast = Ballast.For<TBallast>(call);", "Ballast.Verify(ref ballast, call);")}}
            {{(binding.AwaitHook is null ? Watched() : AsyncMethod("Watched", "", ""))}}
        }
        """;

    private string Entry(string method)
    {
        string call = $"{method}(call, call.NewArgument())";
        if (binding.CallHook is { } hook)
        {
            call = $"{hook.Code()}(Deferred(call, static call => {call}))";
        }
        string keep = binding.Task is null ? "" : $"((Handle<{TaskType}>)call.Handle).Task = ";
        return keep + call;
    }

    private string AsyncMethod(string name, string moreLocals, string verification) => $$"""
        {{plan.MethodAttribute}}
        static async {{TaskType}} {{name}}(Call call, object argument)
        {
            Locals locals = default;
            {{moreLocals}}
            try
            {
                for (;;)
                {
                    {{verification}}
                    Directive step = call.Next(ref locals);
                    if (step.Operation == Operation.Return) return {{Result}};
                    if (step.Operation == Operation.Throw) throw step.Error();
                    Outcome outcome;
                    try
                    {
                        if (step.Operation != Operation.AwaitChild)
                        {
                            {{(binding.AwaitHook is { } hook ? $"await {hook.Code()}(step.AsTask());" : AwaitProbe)}}
                            outcome = Outcome.Valueless;
                        }
                        {{AwaitOwnTask()}}
                        else {{AwaitOtherTask()}}
                    }
                    catch (Exception error)
                    {
                        if (call.MustRethrow(error)) throw;
                        continue;
                    }
                    call.Awaited(outcome);
                }
            }
            finally
            {
                call.SideEffect = true;
                call.Finally();
                GC.KeepAlive(argument);
            }
        }
        """;

    private string AwaitOwnTask() => plan.Default is { Awaitable: { } awaitable, HandleType: var handle }
        ? $"else if (step.Child is {handle}) {HandleCode.Outcome(awaitable, $"await ({handle})step.Child", "call.ChildReturned")}"
        : "";

    private string AwaitOtherTask() => binding.AwaitHook is { } hook
        ? $"{{ var child = step.Child.AsTask(); await {hook.Code()}(child); outcome = child.Result; }}"
        : "outcome = await new HandleProbe(step.Child);";

    /// <summary>The small method as the compiler would lower it, which is the only way to see SetStateMachine.</summary>
    private string Watched()
    {
        bool isStruct = form == Form.Struct;
        string builder = binding.Builder!.Code();
        return $$"""
            static {{TaskType}} Watched(Call call, object argument)
            {
                var machine = new WatchedMachine();
                machine.builder = {{builder}}.Create();
                machine.call = call;
                machine.state = -1;
                machine.builder.Start(ref machine);
                {{(binding.Task is null ? "" : "return machine.builder.Task;")}}
            }

            {{(isStruct ? "struct" : "sealed class")}} WatchedMachine : IAsyncStateMachine
            {
                public int state;
                public {{builder}} builder;
                public Call call;
                Locals locals;
                CriticalProbe stored;

                public void MoveNext()
                {
                    int resumeAt = state;
                    {{(binding.Argument is { } type ? $"{type.Code()} result;" : "")}}
                    try
                    {
                        try
                        {
                            for (;;)
                            {
                                CriticalProbe probe = stored;
                                if (resumeAt == 0) resumeAt = state = -1;
                                else
                                {
                                    Directive step = call.Next(ref locals);
                                    if (step.Operation == Operation.Return) { {{(Result == "" ? "" : $"result = {Result};")}} break; }
                                    if (step.Operation == Operation.Throw) throw step.Error();
                                    probe = new CriticalProbe(step);
                                    if (!probe.IsCompleted)
                                    {
                                        resumeAt = state = 0;
                                        stored = probe;
                                        {{(isStruct ? "ref var self = ref this;" : "var self = this;")}}
                                        builder.AwaitUnsafeOnCompleted(ref probe, ref self);
                                        return;
                                    }
                                }
                                try { probe.GetResult(); }
                                catch (Exception error) { if (call.MustRethrow(error)) throw; continue; }
                                call.Awaited(Outcome.Valueless);
                            }
                        }
                        finally { if (resumeAt < 0) call.Finally(); }
                    }
                    catch (Exception error) { state = -2; builder.SetException(error); return; }
                    state = -2;
                    builder.SetResult({{(Result == "" ? "" : "result")}});
                }

                public void SetStateMachine(IAsyncStateMachine boxed)
                {
                    call.SetStateMachineCalled();
                    {{(isStruct ? "builder.SetStateMachine(boxed);" : "")}}
                }
            }
            """;
    }
}

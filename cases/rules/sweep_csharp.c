/* Writes a script of the sweep as a C# class that needs nothing but the subject. */
#include "sweep_script.h"

#include <string.h>

static const struct {
    const char *type, *value;
} results[] = {
    [AWC_TYPE_DEFAULT] = {"int", "1024"},
    [AWC_TYPE_OBJECT] = {"object", "new object()"},
    [AWC_TYPE_WIDE] = {"(long, long, long, long)", "(1, 2, 3, 4)"},
    [AWC_TYPE_EXCEPTION] = {"Exception", "new Exception()"},
    [AWC_TYPE_BOOL] = {"bool", "true"},
    [AWC_TYPE_DECIMAL] = {"decimal", "32m"},
    [AWC_TYPE_DOUBLE] = {"double", "0.5"},
};

/* Prints the head of an async method, with `type` in place of the subject's type parameter. */
static void print_head(awc_test *t, const char *type, const char *name)
{
    const awc_subject *subject = t->subject;
    const char *spelling = subject->return_type ? subject->return_type : subject->name;
    const char *parameter = awc_has(t, AWC_RESULT) ? strrchr(spelling, '<') : NULL;
    if (subject->method_attribute)
        add_to_listing(t, "    %s\n", subject->method_attribute);
    if (parameter)
        add_to_listing(t, "    static async %.*s<%s> %s\n    {\n", (int)(parameter - spelling),
                       spelling, type, name);
    else
        add_to_listing(t, "    static async %s %s\n    {\n", spelling, name);
}

static void print_step(awc_test *t, char step, size_t index)
{
    switch (step) {
    case SWEEP_READY:
        add_to_listing(t, "        await Task.CompletedTask;\n");
        break;
    case SWEEP_CAUGHT:
        add_to_listing(t, "        try { await Probes[%zu]; } catch (TimeoutException) { }\n",
                       index);
        break;
    case SWEEP_CHILD:
    case SWEEP_FAILING_CHILD:
        add_to_listing(t, "        await Child(Probes[%zu]);\n", index);
        break;
    case SWEEP_FINISHED_CHILD:
        add_to_listing(t, "        await Child(null);\n");
        break;
    case SWEEP_FOREIGN:
        add_to_listing(t, "        await Probes[%zu].AsTask();\n", index);
        break;
    case SWEEP_SET_CONTEXT:
        add_to_listing(t, "        Local.Value = %zu;\n", 100 + index);
        break;
    default:
        add_to_listing(t, "        await %sProbes[%zu];\n",
                       step == SWEEP_PLAIN || step == SWEEP_PLAIN_INLINE ? "(PlainProbe)" : "",
                       index);
    }
}

static void print_methods(awc_test *t, const sweep_script *script)
{
    print_head(t, results[script->result_type].type, "Method()");
    if (script->large)
        add_to_listing(t, "        // With some 500 more bytes of locals.\n");
    for (size_t i = 0; i < script->count; i++) {
        print_step(t, script->steps[i], i);
        if (script->judges_context)
            add_to_listing(t, "        Console.WriteLine(Local.Value);\n");
    }
    if (script->ending != AWC_RETURNED)
        add_to_listing(t, "        throw new %sException();\n",
                       script->ending == AWC_FAULTED ? "Timeout" : "OperationCanceled");
    else if (awc_has(t, AWC_RESULT))
        add_to_listing(t, "        return %s;\n", results[script->result_type].value);
    add_to_listing(t, "    }\n\n");

    if (!sweep_has_child(script))
        return;
    print_head(t, "int", "Child(Probe probe)");
    add_to_listing(t, "%s        if (probe != null) await probe;\n%s    }\n\n",
                   script->judges_context ? "        Local.Value = 55;\n" : "",
                   awc_has(t, AWC_RESULT) ? "        return 1000;\n" : "");
}

static void print_driver(awc_test *t, const sweep_script *script)
{
    bool awaitable = awc_has(t, AWC_AWAITER);
    const char *consume = awc_has(t, AWC_RESULT)
                              ? "        async Task Consume() => Console.WriteLine(await task);\n"
                              : "        async Task Consume() => await task;\n";
    add_to_listing(t, "    public static Task Run()\n    {\n%s        %sMethod();\n",
                   script->judges_context ? "        Local.Value = 11;\n" : "",
                   awaitable ? "var task = " : "");
    if (script->way != AWC_WAY_AWAIT)
        add_to_listing(t, "        // The kit consumed it by %s.\n", awc_way_name(t, script->way));
    if (awaitable)
        add_to_listing(t, "%s%s", consume,
                       script->late ? "" : "        var consumer = Consume();\n");
    if (script->judges_context)
        add_to_listing(t, "        Local.Value = 33;\n");
    for (size_t i = 0; i < sweep_steps_reached(script); i++) {
        if (sweep_needs_firing(t, script->steps[i]))
            add_to_listing(t, "        Probes[%zu].Fire();\n", i);
    }
    add_to_listing(t, "        return %s;\n    }\n\n",
                   !awaitable     ? "Task.CompletedTask"
                   : script->late ? "Consume()"
                                  : "consumer");
}

static void print_probes(awc_test *t, const sweep_script *script)
{
    if (script->judges_context || strchr(script->steps, SWEEP_SET_CONTEXT))
        add_to_listing(t, "    static readonly AsyncLocal<int> Local = new();\n");
    if (script->count == 0)
        return;
    add_to_listing(t, "    static readonly Probe[] Probes = {");
    for (const char *step = script->steps; *step; step++) {
        bool is_inline = *step == SWEEP_CRITICAL_INLINE || *step == SWEEP_PLAIN_INLINE;
        bool fails = *step == SWEEP_CAUGHT || *step == SWEEP_FAILING_CHILD;
        add_to_listing(t, " new()%s,",
                       is_inline ? " { Inline = true }"
                       : fails   ? " { Fails = true }"
                                 : "");
    }
    add_to_listing(
        t,
        " };\n\n"
        "    class PlainProbe : INotifyCompletion\n    {\n"
        "        volatile Action next;\n"
        "        public bool Inline { get; set; }\n"
        "        public bool Fails { get; set; }\n"
        "        public bool IsCompleted => false;\n"
        "        public PlainProbe GetAwaiter() => this;\n"
        "        public void OnCompleted(Action action) { if (Inline) action(); else next = "
        "action; }\n"
        "        public void GetResult() { if (Fails) throw new TimeoutException(); }\n"
        "        public void Fire() { SpinWait.SpinUntil(() => next != null, 5000); next(); }\n"
        "    }\n\n"
        "    class Probe : PlainProbe, ICriticalNotifyCompletion\n    {\n"
        "        public new Probe GetAwaiter() => this;\n"
        "        public void UnsafeOnCompleted(Action action) => OnCompleted(action);\n%s    }\n",
        strchr(script->steps, SWEEP_FOREIGN)
            ? "        public Task AsTask() { var s = new TaskCompletionSource(); "
              "OnCompleted(s.SetResult); return s.Task; }\n"
            : "");
}

void sweep_list_as_csharp(awc_test *t, const sweep_script *script)
{
    add_to_listing(
        t,
        "// To make the same calls yourself, build this in %s, and await Repro.Run().\n"
        "using System;\nusing System.Runtime.CompilerServices;\nusing System.Threading;\n"
        "using System.Threading.Tasks;\n\n"
        "static class Repro\n{\n",
        t->form == AWC_FORM_STRUCT ? "Release" : "Debug");
    print_methods(t, script);
    print_driver(t, script);
    print_probes(t, script);
    add_to_listing(t, "}\n");
}

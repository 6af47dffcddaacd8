/* Writes a history as a C# test that needs nothing of the kit. */
#include "history.h"

typedef struct writer {
    const history *history;
    int last_stage;
} writer;

#define EACH_LISTED(op, self)                                                                      \
    for (const operation *op = (self)->history->operations;                                        \
         op < (self)->history->operations + (self)->history->count; op++)                          \
        if (op->overload && op->stage <= (self)->last_stage)

#define put(self, ...) add_to_listing((self)->history->test, __VA_ARGS__)

static int number_of(const writer *self, const operation *op)
{
    return (int)(op - self->history->operations) + 1;
}

/* `op` is NULL for the constructor. */
static void put_code(const writer *self, const operation *op)
{
    const awc_invocation *creation = self->history->instance->invocation;
    for (const char *code = (op ? op->overload : creation->overload)->code; *code; code++) {
        if (*code != '$' || !code[1])
            put(self, "%c", *code);
        else if (*++code == 'n')
            put(self, "%" PRId64, op ? argument_of(self->history, op) : creation->argument.number);
        else if (*code == 'x' || !op)
            put(self, "subject");
        else if (*code == 's')
            put(self, "source%d", number_of(self, op->token ? op : op->target));
        else
            put(self, "op%d.Result", number_of(self, op->target));
    }
}

static void put_operation(const writer *self, const operation *op, int indent)
{
    put(self, "%*sop%d = Call(async () => ", indent, "", number_of(self, op));
    put_code(self, op);
    put(self, ");\n");
}

static void put_thread(const writer *self, int stage, int thread, int indent)
{
    EACH_LISTED (op, self) {
        if (op->stage == stage && op->thread == thread)
            put_operation(self, op, indent);
    }
}

static void put_race(const writer *self, int stage)
{
    put(self, "        Parallel.Invoke( // fails only in some orders of their steps");
    const char *separator = "\n";
    for (int thread = 0; thread < MAX_THREADS; thread++) {
        if (!*self->history->plan.threads[thread])
            continue;
        put(self, "%s            () =>\n            {\n", separator);
        put_thread(self, stage, thread, 16);
        put(self, "            }");
        separator = ",\n";
    }
    put(self, ");\n");
}

static void put_reentry(const writer *self, int stage)
{
    put(self, "        _ = Task.WhenAny(");
    const char *separator = "";
    EACH_LISTED (op, self) {
        if (op->stage < stage && op->ending_stage >= stage) {
            put(self, "%sop%d", separator, number_of(self, op));
            separator = ", ";
        }
    }
    put(self, ").ContinueWith(_ =>\n        {\n");
    put_thread(self, stage, 1, 12);
    put(self, "        }, TaskContinuationOptions.ExecuteSynchronously);\n");
    put_thread(self, stage, 0, 8);
}

static void put_stage(const writer *self, int stage)
{
    if (stage != self->history->concurrent_stage)
        put_thread(self, stage, 0, 8);
    else if (self->history->plan.concurrency == RACING)
        put_race(self, stage);
    else
        put_reentry(self, stage);
    put(self, "        await Task.Delay(50);\n");
}

static void put_observed(const writer *self, const operation *op)
{
    int number = number_of(self, op);
    awc_outcome outcome = op->call->task.outcome;
    if (op->ending_stage > self->last_stage)
        put(self, "!op%d.IsCompleted", number);
    else if (outcome.kind != AWC_RETURNED)
        put(self, "op%d.Is%s", number, outcome.kind == AWC_FAULTED ? "Faulted" : "Canceled");
    else if (outcome.number > 1)
        put(self, "op%d is { IsCompletedSuccessfully: true, Result: %" PRId64 " }", number,
            outcome.number);
    else if (has_succeeded(op))
        put(self, "op%d is { IsCompletedSuccessfully: true, Result: not false }", number);
    else
        put(self, "op%d is { IsCompletedSuccessfully: true, Result: false or 0 or null }", number);
}

static void put_assertion(const writer *self, violation found)
{
    const char *separator = "        if (";
    EACH_LISTED (op, self) {
        if (is_wait(op) || op == found.culprit || op->overload->member == AWC_PUT) {
            put(self, "%s", separator);
            put_observed(self, op);
            separator = "\n            && ";
        }
    }
    put(self, ")\n            throw new Exception(\"op%d %s, although %s\");\n",
        number_of(self, found.culprit), found.is_stuck ? "is still waiting" : "ended so",
        found.reason);
}

static void put_declarations(const writer *self)
{
    put(self, "        var subject = ");
    put_code(self, NULL);
    put(self, ";\n");
    const char *separator = "        Task<object> ";
    EACH_LISTED (op, self) {
        put(self, "%sop%d = null", separator, number_of(self, op));
        separator = ", ";
    }
    put(self, "%s", *separator == ',' ? ";\n" : "");
    EACH_LISTED (op, self) {
        if (op->token)
            put(self, "        var source%d = new CancellationTokenSource();\n",
                number_of(self, op));
        if (op->letter == WAIT_WHEN_CANCELLED)
            put(self, "        source%d.Cancel();\n", number_of(self, op));
    }
}

static int last_begun_stage(const history *self)
{
    int stage = -1;
    for (const operation *op = self->operations; op < self->operations + self->count; op++)
        stage = op->overload ? op->stage : stage;
    return stage;
}

void history_list_as_csharp(const history *self, violation found)
{
    const writer out = {self, found.culprit ? found.stage : last_begun_stage(self)};
    self->test->observation->listing[0] = '\0';
    put(&out, "// To make the same calls yourself, await HistoryScenarios.Run().\n");
    put(&out, "public static class HistoryScenarios\n{\n");
    put(&out, "    public static async Task Run()\n    {\n");
    put_declarations(&out);
    for (int stage = 0; stage <= out.last_stage; stage++)
        put_stage(&out, stage);
    if (found.culprit)
        put_assertion(&out, found);
    put(&out, "    }\n\n");
    put(&out, "    static Task<object> Call(Func<Task<object>> member) => member();\n");
    put(&out,
        "    static async Task<object> Call(Func<Task> member) { await member(); return true; }\n");
    put(&out, "}\n");
}

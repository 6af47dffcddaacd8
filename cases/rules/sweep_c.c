/* Writes a script of the sweep as C, for async.h and a task type that is bound to it as `job`. */
#include "sweep_script.h"

#include <string.h>

static void print_probe(awc_test *t)
{
    add_to_listing(
        t, "typedef struct probe { bool plain, at_once, ready; awc_error *error; "
           "awc_continuation next; } *probe;\n"
           "static bool probe_is_completed(probe *p) { return (*p)->ready; }\n"
           "static awc_error *probe_get_result(probe *p, void *none) { (void)none; return "
           "(*p)->error; }\n"
           "static void fire(probe p) { p->next.run(p->next.argument); }\n"
           "static void probe_on_completed(void *awaiter, awc_continuation next)\n{\n"
           "    probe p = *(probe *)awaiter;\n    p->next = next;\n    if (p->at_once)\n     "
           "   fire(p);\n}\n"
           "static awc_subscribe_fn *probe_critical(probe *p) { return (*p)->plain ? NULL : "
           "probe_on_completed; }\n\n"
           "static void keep(awc_object *object) { (void)object; }\n");
}

static const char *probe_fields(char step)
{
    switch (step) {
    case SWEEP_PLAIN:
        return ".plain = true";
    case SWEEP_CRITICAL_INLINE:
        return ".at_once = true";
    case SWEEP_PLAIN_INLINE:
        return ".plain = true, .at_once = true";
    case SWEEP_READY:
    case SWEEP_FINISHED_CHILD:
        return ".ready = true";
    case SWEEP_CAUGHT:
    case SWEEP_FAILING_CHILD:
        return ".error = &failure";
    default:
        return "0";
    }
}

static void print_step(awc_test *t, char step, size_t index)
{
    if (sweep_is_child(step))
        add_to_listing(t, "    AWC_AWAIT(job, child(&probes[%zu]), &self->result);\n", index);
    else if (step == SWEEP_SET_CONTEXT)
        add_to_listing(t, "    job_local_set(%zu);\n", 100 + index);
    else if (step == SWEEP_CAUGHT)
        add_to_listing(
            t,
            "    AWC_TRY(attempt) { AWC_AWAIT(probe, &probes[%zu], NULL); } AWC_CATCH {} "
            "AWC_END_TRY\n",
            index);
    else
        add_to_listing(t, "    AWC_AWAIT(probe, &probes[%zu], NULL);\n", index);
}

static void print_methods(awc_test *t, const sweep_script *script)
{
    bool has_child = sweep_has_child(script);
    const char *kind = t->form == AWC_FORM_STRUCT ? "AWC_STRUCT_MACHINE" : "AWC_CLASS_MACHINE";
    const char *success =
        awc_has(t, AWC_RESULT) ? "AWC_RETURN((job_result){{1024}})" : "AWC_RETURN((job_result){0})";
    if (has_child) {
        add_to_listing(
            t,
            "AWC_ASYNC_AS(static, %s, job, child, AWC_PARAMS((probe, p)), AWC_AWAITS(probe), "
            "AWC_NO_LOCALS)\n"
            "{\n    AWC_AWAIT(probe, self->p, NULL);\n    %s;\n}\nAWC_END_ASYNC\n\n",
            kind, success);
    }
    add_to_listing(t,
                   "AWC_ASYNC_AS(static, %s, job, method, AWC_NO_PARAMS, AWC_AWAITS(probe%s),\n"
                   "             AWC_LOCALS(job_result result; awc_try attempt;%s))\n{\n",
                   kind, has_child ? ", job" : "", script->large ? " char ballast[512];" : "");
    for (size_t i = 0; i < script->count; i++) {
        print_step(t, script->steps[i], i);
        if (script->judges_context)
            add_to_listing(t, "    printf(\"%%ld\\n\", (long)job_local_get());\n");
    }
    if (script->result_type == AWC_TYPE_OBJECT)
        add_to_listing(t, "    /* The kit's result had an owned object. */\n");
    add_to_listing(t, "    %s;\n}\nAWC_END_ASYNC\n\n",
                   script->ending == AWC_RETURNED  ? success
                   : script->ending == AWC_FAULTED ? "AWC_THROW(&failure)"
                                                   : "AWC_THROW(&cancellation)");
}

void sweep_list_as_c(awc_test *t, const sweep_script *script)
{
    add_to_listing(t,
                   "/* The same calls for async.h, with your task type bound to it as `job`. */\n");
    print_probe(t);
    add_to_listing(
        t,
        "static awc_error failure = {{keep, keep}, false}, cancellation = {{keep, keep}, true};\n"
        "static struct probe probes[] = {");
    for (size_t i = 0; i < script->count || i == 0; i++)
        add_to_listing(t, "%s{%s}", i ? ", " : "", probe_fields(script->steps[i]));
    add_to_listing(t, "};\n\n");
    print_methods(t, script);

    add_to_listing(t, "static job reproduce(void)\n{\n%s    job task = method();\n",
                   script->judges_context ? "    job_local_set(11);\n" : "");
    if (!script->late && awc_has(t, AWC_AWAITER))
        add_to_listing(t, "    /* The kit began to consume it here, by %s. */\n",
                       awc_way_name(t, script->way));
    if (script->judges_context)
        add_to_listing(t, "    job_local_set(33);\n");
    for (size_t i = 0; i < sweep_steps_reached(script); i++) {
        if (sweep_needs_firing(t, script->steps[i]) || script->steps[i] == SWEEP_FOREIGN)
            add_to_listing(t, "    fire(&probes[%zu]);\n", i);
    }
    add_to_listing(t, "    return task;\n}\n");
}

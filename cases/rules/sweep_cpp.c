/* Writes a script of the sweep as a C++ coroutine. */
#include "sweep_script.h"

#include <string.h>

static const char *statement_for(char step)
{
    switch (step) {
    case SWEEP_CRITICAL:
        return "co_await later();";
    case SWEEP_PLAIN:
        return "co_await later(); // its await_suspend returns true";
    case SWEEP_CRITICAL_INLINE:
        return "co_await resumed_inside_await_suspend();";
    case SWEEP_PLAIN_INLINE:
        return "co_await resumed_inside_await_suspend(); // which then returns true";
    case SWEEP_READY:
        return "co_await std::suspend_never();";
    case SWEEP_CAUGHT:
        return "try { co_await later(); /* await_resume throws */ } catch (...) {}";
    case SWEEP_CHILD:
        return "co_await child(); // of the same type; it suspends once";
    case SWEEP_FINISHED_CHILD:
        return "co_await child(); // of the same type; it never suspends";
    case SWEEP_FAILING_CHILD:
        return "co_await child(); // of the same type; it suspends once, and throws";
    case SWEEP_FOREIGN:
        return "co_await thread_pool(); // its await_suspend returns std::noop_coroutine()";
    default:
        return NULL;
    }
}

static const char *result_name(const awc_test *t, const sweep_script *script)
{
    if (!awc_has(t, AWC_RESULT))
        return "void";
    return script->result_type == AWC_TYPE_OBJECT ? "move_only_result"
           : script->result_type == AWC_TYPE_WIDE ? "over_aligned_result"
                                                  : "counted_result";
}

void sweep_list_as_cpp(awc_test *t, const sweep_script *script)
{
    const char *name = t->subject->name;
    t->observation->listing[0] = '\0';
    add_to_listing(t, "// The coroutine that shows it:\n");
    add_to_listing(t, "%.*s<%s> repro()\n{\n", (int)strcspn(name, "<"), name,
                   result_name(t, script));
    if (script->large)
        add_to_listing(t, "    char locals[1024]; // in use until the end\n");
    for (size_t i = 0; i < script->count; i++) {
        if (statement_for(script->steps[i]))
            add_to_listing(t, "    %s\n", statement_for(script->steps[i]));
    }
    if (script->ending != AWC_RETURNED)
        add_to_listing(t, "    throw std::exception();\n");
    add_to_listing(t, "    co_return%s;\n}\n", awc_has(t, AWC_RESULT) ? " {}" : "");
    add_to_listing(t, "// Awaited %s it ends, by a coroutine of %s type.\n",
                   script->late ? "after" : "before",
                   script->way == AWC_WAY_PARENT ? "the same" : "another");
}

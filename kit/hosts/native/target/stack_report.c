#include "hosts/native/target/stack_report.h"

/* NULL if the stack says nothing about the failure. */
static const char *heading_of(const awc_observation *observation)
{
    switch (observation->stack.cause) {
    case AWC_STACK_OF_CRASH:
        /* When malloc finds the heap damaged, its caller is only the next to come by. */
        return strstr(observation->listing, "malloc(): ") ? NULL : "It crashed";
    case AWC_STACK_OF_EXCEPTION:
        return strstr(observation->summary, " did not throw") ? "The exception was made" : NULL;
    case AWC_STACK_OF_LEAK:
        return "What is never freed was allocated";
    default:
        return NULL;
    }
}

void awc_report_stack(awc_symbols *symbols, awc_observation *observation)
{
    const awc_stack *stack = &observation->stack;
    const char *heading = heading_of(observation);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; heading && i < AWC_MAX_FRAMES && stack->frames[i]; i++) {
        awc_owner owner = awc_symbols_owner(symbols, stack->frames[i]);
        /* The plugin's code further out only ran the kit's, which threw or allocated. */
        if (owner == AWC_OWNER_KIT && !lines->len && stack->cause != AWC_STACK_OF_CRASH)
            return;
        if (owner != AWC_OWNER_USER)
            continue;
        g_autofree char *line = awc_symbols_line(symbols, stack->frames[i]);
        g_autofree char *frame =
            g_strdup_printf("%s (%s)", awc_symbols_function(symbols, stack->frames[i]), line);
        if (!lines->len)
            observation->location.address = stack->frames[i];
        if (!strstr(lines->str, frame))
            g_string_append_printf(lines, "\n   %s %s", lines->len ? "by" : "at", frame);
    }
    if (!lines->len)
        return;
    awc_symbols_locate(symbols, &observation->location);
    g_autofree char *listing =
        g_strconcat(g_strchomp(observation->listing), *observation->listing ? "\n" : "", heading,
                    lines->str, NULL);
    g_strlcpy(observation->listing, listing, sizeof observation->listing);
}

#include "run/wording.h"

#include <glib.h>

/* Where one begins another, the longer comes first. */
static const char *const phrases[][2] = {
    {"Create, Start", "the coroutine is called"},
    {"Task  (the caller's task)", "the call returns its task"},
    {"MoveNext", "the body runs"},
    {"SetResult()", "co_return"},
    {"SetResult", "co_return "},
    {"SetException", "throw "},
    {"AwaitUnsafeOnCompleted", "co_await"},
    {"AwaitOnCompleted", "co_await"},
    {"UnsafeOnCompleted", "await_suspend"},
    {"OnCompleted", "await_suspend"},
    {"IsCompleted", "await_ready"},
    {"GetResult", "await_resume"},
    {"methods", "coroutines"},
    {"method", "coroutine"},
    {"state machine", "frame"},
    {"run its finally block", "ended"},
    {"dropped", "destroyed"},
    {"a 32-byte struct", "an over-aligned struct"},
};

static void reword(char *text, size_t size)
{
    g_autoptr(GString) reworded = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        g_string_replace(reworded, phrases[i][0], phrases[i][1], 0);
    g_strlcpy(text, reworded->str, size);
}

void awc_reword_for_cpp(awc_observation *observation)
{
    reword(observation->summary, sizeof observation->summary);
    for (unsigned i = 0; i < observation->event_count; i++)
        reword(observation->events[i].text, sizeof observation->events[i].text);
}

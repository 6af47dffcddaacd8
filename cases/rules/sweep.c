/* Chooses the scripts of the sweep: all short ones, shortest first, and then seeded longer ones. */
#include "support.h"
#include "sweep_script.h"

#include <stdio.h>
#include <string.h>

/* The awaits that reach the builder in different ways. One that is ready never reaches it, so a
 * script that has one is, to the builder, a shorter script. */
#define SUSPENDING_STEPS "kpic"
#define CONTEXT_STEPS "kpicfx"

enum {
    FULL_LENGTH = 5,
    ALL_STEPS_LENGTH = 2,
    CONTEXT_LENGTH = 4,
    SEEDED_SCRIPTS = 300,
    SEEDED_MAX_LENGTH = 24,
    MAX_OPTIONS = 64,
    MAX_WAYS = 10,
};

typedef struct options {
    char letters[MAX_OPTIONS][6];
    size_t count;
} options;

static unsigned scripts_tried;

static void try_script(awc_test *t, const char *steps, const char *option)
{
    if (!awc_keep_going(t, scripts_tried++))
        return;
    /* In the observation first, so that even a crash leaves the script behind. A script is never
     * empty, because an empty schedule means no replay. */
    char *letters = t->observation->schedule;
    stpcpy(stpcpy(stpcpy(letters, steps), option), *steps || *option ? "" : "0");
    t->observation->shrinkable = true;
    sweep_script script = sweep_parse(t, letters);
    void (*list)(awc_test *, const sweep_script *) = strcmp(t->subject->language, "C#") == 0
                                                         ? sweep_list_as_csharp
                                                     : awc_has(t, AWC_COROUTINE) ? sweep_list_as_cpp
                                                                                 : sweep_list_as_c;
    if (!t->in_long_loop)
        list(t, &script);

    awc_mark mark = awc_mark_now(t);
    sweep_judge(t, &script);
    awc_rewind(t, mark);

    if (t->in_long_loop && t->observation->conclusion == AWC_BROKEN)
        list(t, &script);
}

/* False if the case has a single script to replay instead, which this runs. */
static bool begin_sweep(awc_test *t)
{
    bool replaying = t->replayed && *t->replayed;
    t->in_long_loop = !replaying;
    scripts_tried = 0;
    if (replaying)
        try_script(t, t->replayed, "");
    return !replaying;
}

static void try_every_script(awc_test *t, const char *alphabet, size_t max_length,
                             const options *with)
{
    size_t base = strlen(alphabet);
    for (size_t length = 0, count = 1; length <= max_length; length++, count *= base) {
        for (size_t number = 0; number < count; number++) {
            char steps[SWEEP_MAX_STEPS + 1] = {0};
            for (size_t i = 0, rest = number; i < length; i++, rest /= base)
                steps[i] = alphabet[rest % base];
            for (size_t i = 0; i < with->count && !awc_concluded(t); i++)
                try_script(t, steps, with->letters[i]);
        }
    }
}

/* A fire-and-forget method's failure may end the process by design, and leaves nothing to judge. */
static void add_with_each_ending(const awc_test *t, options *all, const char *letters)
{
    static const char *const endings[AWC_ENDING_COUNT] = {"", "F", "C"};
    size_t count = awc_has(t, AWC_AWAITER) ? AWC_ENDING_COUNT : 1;
    for (size_t i = 0; i < count && all->count < MAX_OPTIONS; i++)
        snprintf(all->letters[all->count++], sizeof *all->letters, "%s%s", endings[i], letters);
}

/* Each way begins before the method ends, so none may block; a plain await is also tried after. */
static options endings_and_ways(const awc_test *t)
{
    options all = {0};
    add_with_each_ending(t, &all, "");
    if (!awc_has(t, AWC_AWAITER))
        return all;
    add_with_each_ending(t, &all, "Z");
    for (int way = 1; way < awc_way_count(t) && way < MAX_WAYS; way++) {
        if ((way != AWC_WAY_ON_COMPLETED || awc_has(t, AWC_CRITICAL)) && !awc_way_blocks(t, way))
            add_with_each_ending(t, &all, (char[]){(char)('0' + way), '\0'});
    }
    return all;
}

static options endings_and_methods(const awc_test *t)
{
    options all = {0};
    add_with_each_ending(t, &all, "L");
    for (size_t type = 1; SWEEP_TYPES[type]; type++) {
        if (t->subject->result_types & 1U << type)
            add_with_each_ending(t, &all, (char[]){SWEEP_TYPES[type], '\0'});
    }
    return all;
}

static void try_seeded_scripts(awc_test *t)
{
    options ways = endings_and_ways(t);
    options methods = endings_and_methods(t);
    uint64_t state = 0x2545F4914F6CDD1DU;
    for (int round = 0; round < SEEDED_SCRIPTS && !awc_concluded(t); round++) {
        char letters[SEEDED_MAX_LENGTH + 2 * sizeof *ways.letters] = {0};
        size_t length =
            ALL_STEPS_LENGTH + 1 + random_below(&state, SEEDED_MAX_LENGTH - ALL_STEPS_LENGTH);
        for (size_t i = 0; i < length; i++)
            letters[i] = SWEEP_ALL_STEPS[random_below(&state, sizeof SWEEP_ALL_STEPS - 1)];
        if (random_below(&state, 2))
            stpcpy(letters + length, methods.letters[random_below(&state, methods.count)]);
        if (random_below(&state, 4) == 0)
            letters[strlen(letters)] = SWEEP_LATE;
        try_script(t, letters, ways.letters[random_below(&state, ways.count)]);
    }
}

AWC_CASE(any_script_behaves, .needs = AWC_BUILDER, .heavy = true)
{
    if (!begin_sweep(t))
        return;
    options ways = endings_and_ways(t);
    options methods = endings_and_methods(t);
    try_every_script(t, SWEEP_ALL_STEPS, ALL_STEPS_LENGTH, &ways);
    try_every_script(t, SUSPENDING_STEPS, ALL_STEPS_LENGTH + 1, &methods);
    try_every_script(t, SUSPENDING_STEPS, FULL_LENGTH, &ways);
    try_seeded_scripts(t);
}

AWC_CASE(any_script_flows_context, .needs = AWC_BUILDER | AWC_CONTEXT, .heavy = true)
{
    if (!begin_sweep(t))
        return;
    options endings = {0};
    add_with_each_ending(t, &endings, "");
    try_every_script(t, CONTEXT_STEPS, ALL_STEPS_LENGTH, &endings);
    try_every_script(t, CONTEXT_STEPS, CONTEXT_LENGTH, &(options){.count = 1});
    try_seeded_scripts(t);
}

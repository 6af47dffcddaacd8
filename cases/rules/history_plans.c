#include "history_plans.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGEST_SIZE = 2,
    MOST_SHORT_SEQUENCES = 1500, /* of one length, beyond four */
    LONGEST_SHORT_SEQUENCE = 7,
    SEEDED_SEQUENCES = 40,
    SEEDED_RACES = 12,
    MOST_PAIRS = AWC_MAX_VARIANTS - SEEDED_RACES,
};

static const uint64_t seed = 0x9E3779B97F4A7C15U;

typedef struct alphabet {
    char letters[16];
    size_t count;
} alphabet;

static bool has_size(const awc_subject *subject, int size)
{
    return subject->role >= AWC_ROLE_EVENT && subject->role <= AWC_ROLE_QUEUE &&
           (size > 0 || subject->role != AWC_ROLE_SEMAPHORE) && constructor_for(subject, size);
}

unsigned count_sizes(const awc_subject *subject)
{
    unsigned count = 0;
    for (int size = 0; size <= LARGEST_SIZE; size++)
        count += has_size(subject, size);
    return count;
}

int nth_size(const awc_subject *subject, unsigned index)
{
    int size = 0;
    while (size < LARGEST_SIZE && (!has_size(subject, size) || index-- > 0))
        size++;
    return size;
}

static const char *const theme_letters[] = {
    [PLAIN] = "wshyrfavm", [TOKENS] = "kxgju", [TIMEOUTS] = "t"};

static void add_letters(alphabet *to, const awc_subject *subject, int size, const char *letters)
{
    for (; *letters; letters++) {
        /* A put into an unbounded queue never waits, so there is nothing to cancel. */
        int least_size = strchr("vum", *letters) ? 2 : *letters == PUT_WITH_TOKEN;
        if (overload_for(subject, *letters) && size >= least_size)
            to->letters[to->count++] = *letters;
    }
}

bool has_theme(const awc_subject *subject, history_theme theme)
{
    alphabet own = {0};
    if (count_sizes(subject))
        add_letters(&own, subject, nth_size(subject, count_sizes(subject) - 1),
                    theme_letters[theme]);
    return own.count > 0;
}

static alphabet alphabet_of(const awc_subject *subject, int size, history_theme theme)
{
    alphabet all = {0};
    add_letters(&all, subject, size, theme == PLAIN ? theme_letters[PLAIN] : "wshrf");
    if (theme != PLAIN)
        add_letters(&all, subject, size, theme_letters[theme]);
    if (theme == TOKENS)
        add_letters(&all, subject, size, "cd");
    return all;
}

/* False if an operation would have nothing to act on, so that a shorter history does the same. */
static bool is_useful(const awc_subject *subject, int size, const char *letters)
{
    int waits = 0, signals = 0, tokens = 0;
    bool is_complete = false;
    bool counts_down = subject->role == AWC_ROLE_EVENT && size > 0;
    for (; *letters; letters++) {
        waits += strchr("wkthgyvu", *letters) != NULL;
        signals += (*letters == SIGNAL) + 2 * (*letters == RELEASE_TWO) - (*letters == COUNT_UP);
        if ((subject->role == AWC_ROLE_SEMAPHORE && signals > waits) ||
            (counts_down && signals > size) || (*letters == COMPLETE && is_complete) ||
            (*letters == CANCEL_OLDEST && tokens < 1) || (*letters == CANCEL_NEWEST && tokens < 2))
            return false;
        tokens += (strchr("kgju", *letters) != NULL) - (strchr("cd", *letters) != NULL);
        is_complete |= *letters == COMPLETE;
    }
    return true;
}

static bool is_worth_running(const awc_subject *subject, const history_plan *plan,
                             history_theme theme)
{
    char all[sizeof plan->sequence + sizeof plan->threads];
    snprintf(all, sizeof all, "%s%s%s%s", plan->sequence, plan->threads[0], plan->threads[1],
             plan->threads[2]);
    return strpbrk(all, theme_letters[theme]) && is_useful(subject, plan->size, all);
}

/* Writes the `number`th word of this length. */
static void spell(char *word, const alphabet *from, size_t length, size_t number)
{
    for (size_t i = 0; i < length; i++, number /= from->count)
        word[i] = from->letters[number % from->count];
    word[length] = '\0';
}

static void judge_round(awc_test *t, const history_plan *plan)
{
    awc_mark mark = awc_mark_now(t);
    history_judge(t, plan);
    awc_rewind(t, mark);
}

static void judge_sequence(awc_test *t, const history_plan *plan)
{
    if (awc_concluded(t))
        return;
    /* In the observation first, so that even a crash leaves the history behind. */
    stpcpy(t->observation->schedule, plan->sequence);
    t->observation->shrinkable = true;
    judge_round(t, plan);
}

/* Without rests, what the subject has queued for its waiters is still to run at the next call. */
static void judge_with_and_without_rests(awc_test *t, history_plan plan)
{
    judge_sequence(t, &plan);
    if (!plan.sequence[1])
        return;
    for (char *letter = plan.sequence + 1; *letter; letter++)
        *letter = (char)toupper(*letter);
    judge_sequence(t, &plan);
}

static void judge_seeded_sequences(awc_test *t, history_plan plan, const alphabet *from)
{
    uint64_t state = seed;
    for (int round = 0; round < SEEDED_SEQUENCES; round++) {
        memset(plan.sequence, 0, sizeof plan.sequence);
        for (size_t length = 0; length < MAX_SEQUENCE; length++) {
            do
                plan.sequence[length] = from->letters[random_below(&state, from->count)];
            while (!is_useful(t->subject, plan.size, plan.sequence));
        }
        judge_with_and_without_rests(t, plan);
    }
}

void judge_sequences(awc_test *t, history_theme theme)
{
    history_plan plan = {nth_size(t->subject, t->variant)};
    if (t->replayed && *t->replayed) {
        snprintf(plan.sequence, sizeof plan.sequence, "%s", t->replayed);
        judge_sequence(t, &plan);
        return;
    }
    t->in_long_loop = true;
    alphabet from = alphabet_of(t->subject, plan.size, theme);
    for (size_t length = 1, count = from.count; length <= LONGEST_SHORT_SEQUENCE;
         length++, count *= from.count) {
        if (length > 4 && count > MOST_SHORT_SEQUENCES)
            break;
        for (size_t number = 0; number < count; number++) {
            spell(plan.sequence, &from, length, number);
            if (is_worth_running(t->subject, &plan, theme))
                judge_with_and_without_rests(t, plan);
        }
    }
    judge_seeded_sequences(t, plan, &from);
}

/* Sequences that leave an instance in its different states: those with waiters come first. */
static const char *const *states_of(const awc_subject *subject, int size, history_theme theme)
{
    static const char *const events[] = {"w", "ww", "", "s", NULL};
    static const char *const locks[] = {"ww", "www", "hw", "whh", "w", "", "h", NULL};
    static const char *const semaphores[] = {"www", "wwww", "ww", "w", NULL};
    static const char *const queues[] = {"w", "ww", "", "s", NULL};
    static const char *const bounded_queues[] = {"ss", "w", "s", NULL};
    static const char *const with_tokens[] = {"k", "kw", "", "s", NULL};
    static const char *const locks_with_tokens[] = {"wk", "wkw", "hkh", "wg", "w", "", NULL};
    static const char *const semaphores_with_tokens[] = {"wwk", "wwkw", "wuw", NULL};
    static const char *const bounded_with_tokens[] = {"sj", "sjs", "k", "s", NULL};
    if (subject->role == AWC_ROLE_SEMAPHORE && size > 1)
        return theme == TOKENS ? semaphores_with_tokens : semaphores;
    if (subject->role == AWC_ROLE_SEMAPHORE)
        return theme == TOKENS ? locks_with_tokens : locks;
    if (subject->role == AWC_ROLE_QUEUE && size > 0)
        return theme == TOKENS ? bounded_with_tokens : bounded_queues;
    return theme == TOKENS ? with_tokens : subject->role == AWC_ROLE_QUEUE ? queues : events;
}

static bool can_spell(const awc_subject *subject, const char *letters)
{
    while (*letters && overload_for(subject, *letters))
        letters++;
    return !*letters;
}

static void judge_reentries_in(awc_test *t, history_plan plan, history_theme theme)
{
    alphabet from = alphabet_of(t->subject, plan.size, theme);
    for (const char *outer = "sfc"; *outer; outer++) {
        plan.threads[0][0] = *outer;
        for (size_t length = 1, count = from.count; length <= 2; length++, count *= from.count) {
            for (size_t number = 0; number < count && !awc_concluded(t); number++) {
                spell(plan.threads[1], &from, length, number);
                if (can_spell(t->subject, plan.threads[0]) &&
                    is_worth_running(t->subject, &plan, theme))
                    judge_round(t, &plan);
            }
        }
    }
}

void judge_reentries(awc_test *t)
{
    history_plan plan = {nth_size(t->subject, t->variant), .concurrency = REENTRANT};
    for (history_theme theme = PLAIN; theme <= TOKENS; theme++) {
        const char *const *states = states_of(t->subject, plan.size, theme);
        for (size_t i = 0; i < 2 && states[i] && can_spell(t->subject, states[i]); i++) {
            stpcpy(plan.sequence, states[i]);
            judge_reentries_in(t, plan, theme);
        }
    }
}

typedef struct race_list {
    const awc_subject *subject;
    history_theme theme;
    history_plan plans[8 * AWC_MAX_VARIANTS];
    size_t count;
} race_list;

static bool add_race(race_list *list, history_plan plan)
{
    char racing[sizeof plan.threads];
    snprintf(racing, sizeof racing, "%s%s%s", plan.threads[0], plan.threads[1], plan.threads[2]);
    /* A token matters only in a race with its cancellation. */
    bool is_wanted = list->count < COUNT_OF(list->plans) &&
                     can_spell(list->subject, plan.sequence) &&
                     is_worth_running(list->subject, &plan, list->theme) &&
                     (list->theme != TOKENS || strchr(racing, CANCEL_OLDEST));
    if (is_wanted)
        list->plans[list->count++] = plan;
    return is_wanted;
}

static void add_pairs(race_list *list, int size)
{
    alphabet from = alphabet_of(list->subject, size, list->theme);
    for (const char *const *state = states_of(list->subject, size, list->theme); *state; state++) {
        for (size_t first = 0; first < from.count; first++) {
            for (size_t second = first; second < from.count; second++) {
                history_plan plan = {size,
                                     .threads = {{from.letters[first]}, {from.letters[second]}}};
                stpcpy(plan.sequence, *state);
                if (!strpbrk(plan.threads[0], "xd") && !strpbrk(plan.threads[1], "xd"))
                    add_race(list, plan);
            }
        }
    }
}

/* Pairs with no signal in them say least, and are the first to go. */
static void drop_pairs_beyond(race_list *list, size_t most, uint64_t *state)
{
    while (list->count > most) {
        size_t index = random_below(state, list->count);
        const history_plan *plan = &list->plans[index];
        bool signals = plan->threads[0][0] == SIGNAL || plan->threads[1][0] == SIGNAL;
        if (signals && random_below(state, 16))
            continue;
        memmove(&list->plans[index], &list->plans[index + 1],
                (--list->count - index) * sizeof *list->plans);
    }
}

/* A race between two calls that do not wait can show only to a waiter that comes in between. */
static void add_followed_pairs(race_list *list)
{
    for (size_t i = 0, pairs = list->count; i < pairs && list->count < MOST_PAIRS; i++) {
        history_plan plan = list->plans[i];
        if (!strchr("srfam", plan.threads[0][0]) || !strchr("srfam", plan.threads[1][0]))
            continue;
        plan.threads[1][1] = WAIT;
        add_race(list, plan);
    }
}

static void add_seeded_race(race_list *list, size_t round, uint64_t *state)
{
    static const size_t lengths[][MAX_THREADS] = {{2, 1}, {1, 1, 1}, {2, 2}, {2, 1, 1}};
    int size = nth_size(list->subject, (unsigned)random_below(state, count_sizes(list->subject)));
    alphabet from = alphabet_of(list->subject, size, list->theme);
    const char *const *states = states_of(list->subject, size, list->theme);
    size_t state_count = 0;
    while (states[state_count])
        state_count++;
    for (int attempt = 0; attempt < 100 && state_count; attempt++) {
        history_plan plan = {size};
        stpcpy(plan.sequence, states[random_below(state, state_count)]);
        for (size_t thread = 0; thread < MAX_THREADS; thread++)
            spell(plan.threads[thread], &from, lengths[round % COUNT_OF(lengths)][thread],
                  random_below(state, from.count * from.count));
        if ((strchr(plan.threads[0], SIGNAL) || strchr(plan.threads[1], SIGNAL)) &&
            add_race(list, plan))
            return;
    }
}

/* Every schedule of a search asks for the list again. */
static const race_list *races_of(const awc_subject *subject, history_theme theme)
{
    static race_list list;
    if (list.subject == subject && list.theme == theme)
        return &list;
    list = (race_list){subject, theme};
    if (!has_theme(subject, theme))
        return &list;
    /* A queue with room for two has no state that one with room for one lacks. */
    for (unsigned i = 0; i < count_sizes(subject) && i < 2; i++)
        add_pairs(&list, nth_size(subject, i));
    uint64_t state = seed;
    drop_pairs_beyond(&list, theme == TIMEOUTS ? SEEDED_RACES : MOST_PAIRS, &state);
    if (theme == PLAIN)
        add_followed_pairs(&list);
    for (size_t round = 0; theme != TIMEOUTS && round < SEEDED_RACES; round++)
        add_seeded_race(&list, round, &state);
    return &list;
}

unsigned count_races(const awc_subject *subject, history_theme theme)
{
    return (unsigned)races_of(subject, theme)->count;
}

/* Returns how many operations there were. */
static unsigned leave_out(char *letters, uint32_t left_out)
{
    unsigned count = 0;
    char *kept = letters;
    for (; letters[count]; count++) {
        if (!(left_out >> count & 1))
            *kept++ = letters[count];
    }
    *kept = '\0';
    return count;
}

void judge_race(awc_test *t, history_theme theme)
{
    if (theme == TIMEOUTS && !t->env->is_scheduled)
        awc_skip(t, "only a scheduler can make time pass");
    const race_list *list = races_of(t->subject, theme);
    if (t->variant >= list->count) {
        awc_skip(t, "there is no such history");
        return;
    }
    history_plan plan = list->plans[t->variant];
    unsigned parts = leave_out(plan.sequence, t->left_out);
    for (size_t thread = 0; thread < MAX_THREADS; thread++)
        parts += leave_out(plan.threads[thread], t->left_out >> parts);
    /* Shrinking is slow, and most later failures are only more signs of the first. */
    t->observation->parts = t->briefing->failed_variants[t->definition->rule] ? 0 : (uint8_t)parts;
    history_judge(t, &plan);
}

/* The depth-first walk over the tree of decisions. */
#include "explore/search_state.h"

#include <stdlib.h>

awc_search *awc_search_new(void)
{
    return calloc(1, sizeof(awc_search));
}

static void begin_schedule(awc_search *search)
{
    search->position = 0;
    search->cost = 0;
    search->recording = search->mode != AWC_SEARCH_NONE;
    search->redundant = false;
    search->seen = search->asleep = search->reading = 0;
    search->next_departure = 0;
    awc_token_restart(search);
    if (search->mode == AWC_SEARCH_RANDOM)
        awc_random_begin_schedule(search);
}

void awc_search_start(awc_search *search, awc_search_mode mode, unsigned bound)
{
    search->mode = mode;
    search->bound = bound;
    search->fault = AWC_SEARCH_SOUND;
    search->work = 0;
    search->length = search->branch = search->step = 0;
    search->departure_count = 0;
    if (mode == AWC_SEARCH_RANDOM)
        awc_random_start(search);
    begin_schedule(search);
}

bool awc_search_start_replay(awc_search *search, const char *token)
{
    awc_search_start(search, AWC_SEARCH_REPLAY, 0);
    return awc_token_parse(search, token);
}

void awc_search_set_origins(awc_search *search, awc_origin_fn *origin)
{
    search->origin = origin;
}

void awc_search_set_recording(awc_search *search, bool recording)
{
    search->recording = recording;
}

bool awc_search_advance(awc_search *search)
{
    bool ended_early =
        search->position < search->length || search->next_departure < search->departure_count;
    if (ended_early && !search->fault)
        search->fault = AWC_SEARCH_DIVERGED;
    if (search->fault)
        return false;

    if (search->mode == AWC_SEARCH_RANDOM) {
        search->length = 0;
        begin_schedule(search);
        return true;
    }
    for (int i = search->length - 1; i >= 0; i--) {
        awc_decision *decision = &search->decisions[i];
        decision->tried |= AWC_THREAD_BIT(decision->taken);
        awc_threads left = decision->wanted & ~decision->tried & ~decision->asleep;
        if (left) {
            decision->taken = (int8_t)__builtin_ctz(left);
            search->branch = i;
            search->length = i + 1;
            begin_schedule(search);
            return true;
        }
    }
    return false;
}

static inline void meet_thread(awc_search *search, int thread)
{
    if (search->seen & AWC_THREAD_BIT(thread))
        return;
    search->seen |= AWC_THREAD_BIT(thread);
    search->latest[thread] = -1;
    search->clocks[thread] = (awc_clock){0};
}

/* A thread that is blocked on a lock when a schedule is cut short never takes the step that would
 * show its race with the holder. */
static void cut_short(awc_search *search, awc_threads enabled, const awc_access *pending)
{
    AWC_EACH_THREAD (thread, search->seen & ~enabled)
        if (pending[thread].effect == AWC_EFFECT_LOCK)
            awc_search_reverse_races(search, thread, &pending[thread]);
    search->redundant = true;
    search->asleep = 0;
}

static int replayed(awc_search *search, int usual)
{
    const awc_departure *next = &search->departures[search->next_departure];
    if (search->next_departure == search->departure_count ||
        next->position != (unsigned)search->position)
        return usual;
    search->next_departure++;
    return next->taken;
}

static bool wants_every_option(const awc_search *search, const awc_decision *decision)
{
    switch (search->mode) {
    case AWC_SEARCH_REDUCED:
        return !decision->is_step && !search->redundant;
    case AWC_SEARCH_BOUNDED:
        return decision->is_step ? !decision->departure_costs : search->cost < search->bound;
    case AWC_SEARCH_OUT_OF_TURN:
        return (!decision->is_step || !decision->departure_costs) && search->cost < search->bound;
    case AWC_SEARCH_FULL:
        return true;
    default:
        return false;
    }
}

static awc_decision *add_decision(awc_search *search, bool is_step, awc_threads options,
                                  int free_option)
{
    if (search->length == AWC_MAX_DECISIONS) {
        search->fault = AWC_SEARCH_TOO_LONG;
        return NULL;
    }
    awc_decision *decision = &search->decisions[search->length++];
    decision->is_step = is_step;
    decision->options = options;
    decision->departure_costs = options & AWC_THREAD_BIT(free_option);
    decision->usual = (int8_t)(decision->departure_costs ? free_option : __builtin_ctz(options));
    decision->cost = (uint16_t)search->cost;
    decision->tried = 0;
    decision->asleep = is_step ? search->asleep : 0;
    decision->reading = search->reading & decision->asleep;
    decision->wanted = wants_every_option(search, decision) ? options : 0;

    if (search->mode == AWC_SEARCH_REPLAY)
        decision->taken = (int8_t)replayed(search, decision->usual);
    else if (search->mode == AWC_SEARCH_RANDOM)
        decision->taken = search->drawn == AWC_NO_THREAD ? decision->usual : search->drawn;
    else if (decision->asleep & AWC_THREAD_BIT(decision->usual))
        decision->taken = (int8_t)__builtin_ctz(options & ~decision->asleep);
    else
        decision->taken = decision->usual;
    return decision;
}

static inline awc_decision *decide(awc_search *search, bool is_step, awc_threads options,
                                   int free_option)
{
    if (search->fault)
        return NULL;
    awc_decision *decision = search->position < search->length
                                 ? &search->decisions[search->position]
                                 : add_decision(search, is_step, options, free_option);
    if (!decision)
        return NULL;
    if (decision->is_step != is_step || decision->options != options ||
        !(options & AWC_THREAD_BIT(decision->taken))) {
        search->fault = AWC_SEARCH_DIVERGED;
        return NULL;
    }
    if (decision->taken != decision->usual) {
        search->cost += decision->departure_costs || search->mode == AWC_SEARCH_OUT_OF_TURN;
        awc_token_add_departure(search, decision->taken);
    }
    search->position++;
    search->work++;
    return decision;
}

int awc_search_pick(awc_search *search, awc_threads enabled, int running, const awc_access *pending)
{
    if (!search->recording)
        return enabled & AWC_THREAD_BIT(running) ? running : __builtin_ctz(enabled);
    if (search->mode == AWC_SEARCH_RANDOM)
        awc_random_thread(search, enabled, running, pending);
    if (search->position >= search->length && !(enabled & ~search->asleep))
        cut_short(search, enabled, pending);

    search->step = search->position;
    awc_decision *step = decide(search, true, enabled, running);
    if (!step)
        return AWC_NO_THREAD;
    if (search->step < search->branch && step->access.site != pending[step->taken].site) {
        search->fault = AWC_SEARCH_DIVERGED;
        return AWC_NO_THREAD;
    }
    step->access = pending[step->taken];
    return step->taken;
}

static unsigned choose(awc_search *search, unsigned count)
{
    if (count < 2 || !search->recording)
        return 0;
    const awc_decision *choice = decide(search, false, AWC_THREAD_BIT(count) - 1, 0);
    return choice ? (unsigned)choice->taken : 0;
}

unsigned awc_search_choose(awc_search *search, unsigned count)
{
    if (search->mode == AWC_SEARCH_RANDOM && count > 1)
        awc_random_choice(search, count);
    return choose(search, count);
}

unsigned awc_search_choose_on_demand(awc_search *search)
{
    int length = search->length;
    if (search->mode == AWC_SEARCH_RANDOM)
        awc_random_age(search, 2);
    unsigned taken = choose(search, 2);
    if (search->length > length && search->mode != AWC_SEARCH_FULL)
        search->decisions[length].wanted = 0;
    return taken;
}

unsigned awc_search_choose_stretch(awc_search *search, unsigned count)
{
    enum {
        BASE = AWC_MAX_THREADS
    };
    unsigned drawn = search->mode == AWC_SEARCH_RANDOM
                         ? awc_random_below(search, count < BASE * BASE ? count : BASE * BASE)
                         : 0;
    unsigned stretch = 0;
    for (unsigned unit = BASE; unit; unit /= BASE) {
        search->drawn = (int8_t)(drawn / unit % BASE);
        stretch += unit * choose(search, BASE);
        search->decisions[search->position - 1].wanted = 0;
    }
    return stretch;
}

unsigned awc_search_choose_value(awc_search *search, awc_values values)
{
    bool is_new = search->position >= search->length;
    if (search->mode == AWC_SEARCH_RANDOM)
        awc_random_age(search, values.searched);
    unsigned taken = choose(search, values.count);
    if (!is_new || !search->recording || values.count < 2 || search->fault)
        return taken;
    awc_threads *wanted = &search->decisions[search->position - 1].wanted;
    *wanted &= AWC_THREAD_BIT(values.searched) - 1;
    /* Unless the write has to come before the read, the schedule with the read first gives the
     * older value too, and the reduced search runs that one anyway. */
    const awc_clock *past = &search->clocks[search->decisions[search->step].taken];
    for (unsigned age = 1; age < values.count && search->mode == AWC_SEARCH_REDUCED; age++) {
        unsigned write = values.overwritten[age];
        if (past->of[search->decisions[write].taken] <= (int)write)
            *wanted &= ~AWC_THREAD_BIT(age);
    }
    return taken;
}

/* A thread sleeps on until a step conflicts with the one that it would take. */
static void pass_on_sleepers(awc_search *search, awc_decision *step, const awc_access *pending)
{
    if (step->access.effect == AWC_EFFECT_READ)
        step->reading |= AWC_THREAD_BIT(step->taken);
    search->reading = step->reading;
    search->asleep = (step->asleep | step->tried) & ~AWC_THREAD_BIT(step->taken);
    AWC_EACH_THREAD (thread, search->asleep) {
        awc_access deferred = pending[thread];
        if (step->reading & AWC_THREAD_BIT(thread))
            deferred.effect = AWC_EFFECT_READ;
        if (awc_accesses_conflict(&deferred, &step->access))
            search->asleep &= ~AWC_THREAD_BIT(thread);
    }
}

void awc_search_record(awc_search *search, const awc_access *pending)
{
    if (!search->recording)
        return;
    awc_decision *step = &search->decisions[search->step];
    int thread = step->taken;
    step->access.effect = pending[thread].effect;
    if (search->redundant || search->mode >= AWC_SEARCH_FULL ||
        (search->mode == AWC_SEARCH_RANDOM && !search->walk.looks_for_races))
        return;

    meet_thread(search, thread);
    if (search->step >= search->branch) {
        step->previous = search->latest[thread];
        step->clock = awc_search_reverse_races(search, thread, &step->access);
    }
    search->latest[thread] = (int16_t)search->step;
    search->clocks[thread] = step->clock;
    search->clocks[thread].of[thread] = step->clock.of[thread] = (int16_t)(search->step + 1);
    if (search->mode == AWC_SEARCH_REDUCED && search->position >= search->length)
        pass_on_sleepers(search, step, pending);
}

void awc_search_order(awc_search *search, int earlier, int later)
{
    meet_thread(search, earlier);
    meet_thread(search, later);
    if (earlier != later)
        awc_clock_join(&search->clocks[later], &search->clocks[earlier]);
}

awc_search_fault awc_search_fault_of(const awc_search *search)
{
    return search->fault;
}

bool awc_search_is_recording(const awc_search *search)
{
    return search->recording;
}

uint64_t awc_search_work(const awc_search *search)
{
    return search->work;
}

double awc_search_progress(const awc_search *search)
{
    double done = 0, share = 1;
    for (int i = 0; i < search->length; i++) {
        const awc_decision *decision = &search->decisions[i];
        awc_threads branches = decision->tried | (decision->wanted & ~decision->asleep) |
                               AWC_THREAD_BIT(decision->taken);
        share /= __builtin_popcount(branches);
        done += share * __builtin_popcount(decision->tried);
    }
    return done;
}

unsigned awc_search_cost(const awc_search *search)
{
    return search->cost;
}

unsigned awc_search_position(const awc_search *search)
{
    return (unsigned)search->position;
}

/* Every read of a block conflicts with the write that frees or clears it, which says little. */
static bool is_read_and_sweep(const awc_access *earlier, const awc_access *later)
{
    const uintptr_t widest_field = 64;
    return earlier->effect == AWC_EFFECT_READ && later->end - later->begin > widest_field;
}

void awc_search_find_shared(const awc_search *search, bool shared[AWC_MAX_DECISIONS])
{
    for (int i = 0; i < search->position; i++) {
        const awc_decision *later = &search->decisions[i];
        shared[i] = false;
        for (int j = 0; j < i && later->is_step; j++) {
            const awc_decision *earlier = &search->decisions[j];
            if (earlier->is_step && earlier->taken != later->taken &&
                awc_accesses_conflict(&earlier->access, &later->access) &&
                !is_read_and_sweep(&earlier->access, &later->access))
                shared[i] = shared[j] = true;
        }
    }
}

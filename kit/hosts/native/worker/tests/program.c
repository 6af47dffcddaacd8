#include "program.h"

#include "hosts/native/worker/fibers/hooks.h"

#include <criterion/criterion.h>
#include <linux/futex.h>
#include <semaphore.h>
#include <sys/syscall.h>

typedef struct machine {
    const program *code;
    uint32_t atomics[PROGRAM_CELLS], plain[PROGRAM_CELLS];
    char locks[PROGRAM_CELLS];
    awc_signal signal;
    sem_t semaphore;
    char reads[PROGRAM_THREADS][PROGRAM_LENGTH + 1];
} machine;

static machine state;

static struct {
    uint32_t (*load)(uint32_t *, int);
    void (*store)(uint32_t *, uint32_t, int);
    uint32_t (*add)(uint32_t *, uint32_t, int);
    uint32_t (*swap)(uint32_t *, uint32_t, uint32_t, int, int);
    int (*weak_swap)(uint32_t *, uint32_t *, uint32_t, int, int);
    long (*system_call)(long, uint32_t *, long, long, const struct timespec *, long, long);
    void (*fence)(int);
    int (*post)(sem_t *), (*take)(sem_t *);
} hooks;

static void *hook(const awc_hook *table, const char *name)
{
    while (!g_str_equal(table->name, name))
        table++;
    return (void *)table->function;
}

static void store_elsewhere(void *argument)
{
    const instruction *step = argument;
    awc_fibers.last_site = (uintptr_t)step;
    hooks.store(&state.atomics[step->cell], step->value, step->order);
}

/* Returns the value that it reads, or -1. */
static int execute(const instruction *step)
{
    uintptr_t site = awc_fibers.last_site = (uintptr_t)step;
    uint32_t *atomic = &state.atomics[step->cell];
    uint32_t *plain = &state.plain[step->cell];
    switch (step->code) {
    case LOAD:
        return (int)hooks.load(atomic, step->order);
    case ADD:
        return (int)hooks.add(atomic, step->value, step->order);
    case SWAP_IF_ZERO:
        return (int)hooks.swap(atomic, 0, step->value, step->order, memory_order_relaxed);
    case WEAK_SWAP_IF_ZERO:
        return hooks.weak_swap(atomic, &(uint32_t){0}, step->value, step->order,
                               memory_order_relaxed);
    case READ:
        awc_plain_access(plain, sizeof *plain, false, site);
        return (int)*plain;
    case WAIT:
    case TIMED_WAIT:
        return hooks.system_call(SYS_futex, atomic, FUTEX_WAIT, 0,
                                 step->code == WAIT ? NULL : &(struct timespec){0, 1000}, 0,
                                 0) == 0;
    case WAKE:
        return (int)hooks.system_call(SYS_futex, atomic, FUTEX_WAKE, 1, NULL, 0, 0);
    case TRY_LOCK:
        return awc_sched_try_lock(&state.locks[step->cell], false, site);
    case AWAIT:
        return awc_sched_await(&state.signal, 1, AWC_GIVES_UP_LATE);
    case STORE:
        hooks.store(atomic, step->value, step->order);
        break;
    case FENCE:
        hooks.fence(step->order);
        break;
    case WRITE:
        awc_plain_access(plain, sizeof *plain, true, site);
        *plain = step->value;
        break;
    case LOCK:
        awc_sched_lock(&state.locks[step->cell], false, site);
        break;
    case UNLOCK:
        awc_sched_unlock(&state.locks[step->cell], site);
        break;
    case RAISE:
        awc_sched_raise(&state.signal);
        break;
    case POST:
        hooks.post(&state.semaphore);
        break;
    case TAKE:
        hooks.take(&state.semaphore);
        break;
    case SPAWN_STORE:
        awc_sched_spawn((awc_continuation){store_elsewhere, (void *)step}, false);
        break;
    default:
        break;
    }
    return -1;
}

static void run_thread(void *argument)
{
    size_t thread = (size_t)argument;
    char *reads = state.reads[thread];
    int last = 0;
    for (const instruction *step = state.code->threads[thread]; step->code != END; step++) {
        int value = execute(step);
        if (value >= 0)
            *reads++ = (char)('0' + (last = value));
        int skipped = step->code == TRY_LOCK ? 2 : step->code == SKIP_IF_ZERO;
        for (; last == 0 && skipped && step[1].code != END; skipped--)
            step++;
    }
}

static void run_threads(void *unused)
{
    (void)unused;
    for (size_t thread = 0; thread < PROGRAM_THREADS; thread++)
        if (state.code->threads[thread][0].code != END)
            awc_sched_spawn((awc_continuation){run_thread, (void *)thread}, false);
    awc_sched_drain();
}

char *run_program(const program *code, awc_search *search)
{
    if (!hooks.load) {
        hooks.load = hook(awc_atomic_hooks, "__tsan_atomic32_load");
        hooks.store = hook(awc_atomic_hooks, "__tsan_atomic32_store");
        hooks.add = hook(awc_atomic_hooks, "__tsan_atomic32_fetch_add");
        hooks.swap = hook(awc_atomic_hooks, "__tsan_atomic32_compare_exchange_val");
        hooks.weak_swap = hook(awc_atomic_hooks, "__tsan_atomic32_compare_exchange_weak");
        hooks.fence = hook(awc_atomic_hooks, "__tsan_atomic_thread_fence");
        hooks.system_call = hook(awc_system_call_hooks, "syscall");
        hooks.post = hook(awc_lock_hooks, "sem_post");
        hooks.take = hook(awc_lock_hooks, "sem_wait");
        cr_assert(awc_fibers_enter(&(awc_fiber_options){.weak_behaviours = true}));
    }
    awc_roll_back_memory();
    state = (machine){code};
    const awc_run_report *report =
        awc_sched_run(&awc_fiber_backend, search, (awc_continuation){run_threads}, NULL);
    if (report->end != AWC_RUN_COMPLETE)
        return g_strdup(report->end == AWC_RUN_STUCK ? "stuck" : report->text);

    GString *outcome = g_string_new("");
    for (int thread = 0; thread < PROGRAM_THREADS; thread++)
        g_string_append_c(g_string_append(outcome, state.reads[thread]), '/');
    g_string_append_c(outcome, '=');
    for (int cell = 0; cell < 2 * PROGRAM_CELLS; cell++)
        g_string_append_c(
            outcome,
            '0' + (cell < PROGRAM_CELLS ? state.atomics[cell] : state.plain[cell - PROGRAM_CELLS]));
    return g_string_free(outcome, FALSE);
}

outcomes explore_program(const program *code, awc_search_mode mode, unsigned bound, unsigned limit)
{
    static awc_search *search;
    search = search ? search : awc_search_new();
    outcomes found = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    awc_search_start(search, mode, bound);
    do {
        if (++found.schedules > limit) {
            g_clear_pointer(&found.costs, g_hash_table_unref);
            return found;
        }
        char *outcome = run_program(code, search);
        unsigned cost = awc_search_cost(search);
        if (g_hash_table_contains(found.costs, outcome))
            cost = MIN(cost, GPOINTER_TO_UINT(g_hash_table_lookup(found.costs, outcome)));
        g_hash_table_insert(found.costs, outcome, GUINT_TO_POINTER(cost));
    } while (awc_search_advance(search));
    cr_assert_eq(awc_search_fault_of(search), AWC_SEARCH_SOUND);
    return found;
}

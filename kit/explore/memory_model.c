/* The recent stores to each location, and which of them a load may read. */
#include "explore/memory_state.h"

#include <limits.h>

enum {
    HISTORY = 8, /* stores that are kept of each location */
    MAX_LOCATIONS = 2048,
};

typedef struct history {
    unsigned count;
    bool mixed; /* accessed with several sizes, or wider than a word: it has no older values */
    awc_store stores[HISTORY];
} history;

static struct {
    uintptr_t begin, end;
} extents[MAX_LOCATIONS];
static history histories[MAX_LOCATIONS];
static unsigned location_count;

void awc_model_flush(void)
{
    location_count = 0;
    awc_dependencies_reset();
}

void awc_model_make_room(const char *reason)
{
    /* Under C11's rules a race detector may be listening, and must lose no order. */
    if (awc_model_is_c11())
        awc_sched_give_up(reason);
    awc_sched_caveat("it uses so much memory that some stale loads were left out");
    awc_model_flush();
}

void awc_model_reset(const awc_model_options *options)
{
    awc_model.options = *options;
    awc_model.thread_count = 0;
    awc_order_reset();
    awc_model_flush();
}

static awc_store *newest_of(history *location)
{
    return &location->stores[(location->count - 1) % HISTORY];
}

static awc_store *add_store(history *location, uint64_t value, int writer)
{
    awc_store *added = &location->stores[location->count++ % HISTORY];
    added->value = value;
    added->position = awc_sched_step_position();
    added->writer = writer;
    added->seen_by = 0;
    for (int i = 0; i < AWC_STALE_READS; i++)
        added->read_stale[i] = 0;
    added->first_ordered.place = 0;
    added->releases = false;
    if (!awc_model_is_c11())
        awc_view_clear(&added->past);
    return added;
}

static awc_view *view_to_extend(awc_store *published)
{
    if (!published->releases)
        awc_view_clear(&published->released);
    published->releases = true;
    return &published->released;
}

static void merge_locations(unsigned kept, unsigned other)
{
    if (extents[other].begin < extents[kept].begin)
        extents[kept].begin = extents[other].begin;
    if (extents[other].end > extents[kept].end)
        extents[kept].end = extents[other].end;
    extents[other].begin = extents[other].end = 0;
    histories[kept].mixed = true;
    if (!awc_model_is_c11())
        awc_view_join(&newest_of(&histories[kept])->past, &newest_of(&histories[other])->past);
    if (newest_of(&histories[other])->releases)
        awc_view_join(view_to_extend(newest_of(&histories[kept])),
                      &newest_of(&histories[other])->released);
}

static unsigned add_location(uintptr_t begin, uintptr_t end, awc_word current)
{
    if (location_count == MAX_LOCATIONS)
        awc_model_make_room("one schedule uses too many shared locations");
    unsigned added = location_count++;
    extents[added].begin = begin;
    extents[added].end = end;
    histories[added].count = 0;
    histories[added].mixed = end - begin > sizeof(uint64_t);
    add_store(&histories[added], (uint64_t)current, AWC_NO_THREAD);
    for (unsigned i = 0; i < added; i++)
        if (extents[i].begin < end && begin < extents[i].end)
            merge_locations(added, i);
    return added;
}

static bool is_tracked(const awc_atomic *atomic)
{
    uintptr_t begin = (uintptr_t)atomic->address, end = begin + atomic->size;
    for (unsigned i = 0; i < location_count; i++)
        if (extents[i].begin < end && begin < extents[i].end)
            return true;
    return false;
}

/* Code without hooks has written it, perhaps by an update, which would go on with a release. */
static void note_unseen_write(history *location, uint64_t value)
{
    awc_store previous = *newest_of(location);
    location->count = 0;
    awc_store *added = add_store(location, value, AWC_NO_THREAD);
    if (previous.releases && awc_model_is_c11())
        *view_to_extend(added) = previous.released;
}

static history *history_of(const awc_atomic *atomic, awc_word current)
{
    uintptr_t begin = (uintptr_t)atomic->address, end = begin + atomic->size;
    for (unsigned i = 0; i < location_count; i++) {
        if (extents[i].begin > begin || extents[i].end < end)
            continue;
        history *location = &histories[i];
        location->mixed |= extents[i].end - extents[i].begin != atomic->size;
        if (!location->mixed && newest_of(location)->value != (uint64_t)current)
            note_unseen_write(location, (uint64_t)current);
        return location;
    }
    return &histories[add_location(begin, end, current)];
}

void awc_model_overwrite(const volatile void *address, size_t size)
{
    uintptr_t begin = (uintptr_t)address, end = begin + size;
    for (unsigned i = 0; i < location_count; i++) {
        if (extents[i].begin >= end || begin >= extents[i].end)
            continue;
        if (begin <= extents[i].begin && extents[i].end <= end)
            extents[i].begin = extents[i].end = 0;
        else
            histories[i].mixed = true;
    }
}

static void mark_seen(awc_store *seen, int thread)
{
    if (!(seen->seen_by & AWC_THREAD_BIT(thread)))
        seen->seen_in.of[thread] = awc_model.threads[thread].now.epochs.of[thread];
    seen->seen_by |= AWC_THREAD_BIT(thread);
}

/* True if the view cannot read anything older. */
static bool is_known(const awc_store *candidate, const awc_view *view, memory_order order)
{
    if (awc_store_is_within(candidate, &view->epochs))
        return true;
    if (awc_model_is_c11())
        return awc_store_is_ordered_before(candidate,
                                           order == memory_order_seq_cst ? UINT_MAX : view->fenced);
    if (!awc_store_is_within(candidate, &view->by_barriers))
        return false;
    awc_postpone_barrier_after(candidate);
    return true;
}

static awc_store *choose_store(history *location, int thread, const awc_view *view,
                               memory_order order)
{
    awc_store *candidates[HISTORY] = {newest_of(location)};
    const awc_store *missed[HISTORY] = {NULL};
    unsigned overwritten[HISTORY] = {0};
    unsigned count = 1, searched = 1;
    bool searches = true;
    const awc_store *newer = candidates[0];
    for (unsigned age = 1; age < location->count && age < HISTORY && !is_known(newer, view, order);
         age++) {
        awc_store *older = &location->stores[(location->count - 1 - age) % HISTORY];
        searches = searches && awc_may_be_missed(newer);
        if (!(older->read_stale[AWC_STALE_READS - 1] & AWC_THREAD_BIT(thread))) {
            missed[count] = newer;
            overwritten[count] = newer->position;
            candidates[count++] = older;
            searched += searches;
        }
        newer = older;
    }
    if (count == 1)
        return candidates[0];
    unsigned choice = awc_sched_choose_value((awc_values){count, searched, overwritten});
    awc_store *chosen = candidates[choice];
    if (choice > 0)
        awc_explain_stale_load(missed[choice]);
    for (int i = AWC_STALE_READS - 1; i >= 0 && chosen != candidates[0]; i--)
        chosen->read_stale[i] |= AWC_THREAD_BIT(thread) & (i ? chosen->read_stale[i - 1] : ~0U);
    return chosen;
}

static void read_store(awc_store *source, int thread, memory_order order)
{
    mark_seen(source, thread);
    awc_order_store(source, order);
    if (source->releases && awc_order_acquires(order))
        awc_view_acquire(thread, &source->released);
    else if (source->releases)
        awc_view_join(&awc_model.threads[thread].for_acquire_fence, &source->released);
}

/* A lone thread sees every store, and each thread that it spawns will too. */
static bool is_alone(void)
{
    if (awc_sched_may_race())
        return false;
    awc_model_flush();
    return true;
}

awc_word awc_model_load(const awc_atomic *load, awc_word newest, bool may_be_stale)
{
    if (is_alone())
        return newest;
    const awc_view *view = awc_begin_load(load);
    if (!awc_model_is_c11() && !is_tracked(load))
        return newest;
    int thread = awc_sched_current();
    history *location = history_of(load, newest);
    awc_store *source = newest_of(location);
    if (may_be_stale && !location->mixed &&
        (awc_model_is_c11() || load->order != memory_order_seq_cst))
        source = choose_store(location, thread, view, load->order);
    read_store(source, thread, load->order);
    if (!awc_model_is_c11())
        awc_end_load(load, source, view);
    return location->mixed ? newest : source->value;
}

static void publish(awc_store *published, int thread, const awc_atomic *atomic)
{
    awc_thread_view *writer = &awc_model.threads[thread];
    mark_seen(published, thread);
    awc_order_store(published, atomic->order);
    if (awc_order_releases(atomic->order))
        awc_view_release(thread, view_to_extend(published));
    else if (writer->has_fenced)
        awc_view_join(view_to_extend(published), &writer->at_release_fence);
    if (!awc_model_is_c11()) {
        published->site = atomic->site;
        awc_view_release(thread, &published->past);
    }
}

static awc_store *add_to_release_sequence(history *location, uint64_t value, int writer)
{
    const awc_store *previous = newest_of(location);
    awc_store *added = add_store(location, value, writer);
    added->releases = previous->releases;
    if (previous->releases)
        awc_view_copy(&added->released, &previous->released);
    if (!awc_model_is_c11())
        added->past = previous->past;
    return added;
}

void awc_model_store(const awc_atomic *atomic, awc_word old, awc_word value)
{
    if (is_alone())
        return;
    int thread = awc_sched_current();
    history *location = history_of(atomic, old);
    bool continues = location->mixed || newest_of(location)->writer == thread;
    publish((continues ? add_to_release_sequence : add_store)(location, (uint64_t)value, thread),
            thread, atomic);
}

void awc_model_update(const awc_atomic *update, awc_word old, awc_word value)
{
    if (is_alone())
        return;
    int thread = awc_sched_current();
    history *location = history_of(update, old);
    awc_store *source = newest_of(location);
    read_store(source, thread, update->order);
    /* The sequence stays that of the thread whose store began it. */
    int writer = source->releases ? source->writer : thread;
    publish(value == old ? source : add_to_release_sequence(location, (uint64_t)value, writer),
            thread, update);
}

#include "hosts/native/worker/fibers/memory_model.h"

#include "explore/clock.h"

enum {
    HISTORY = 8, /* stores that are kept of each atomic */
    /* How often a thread may read one store after a newer one exists. A loop has to end. */
    STALE_READS = 2,
    MAX_LOCATIONS = 512,
    MAX_OBJECTS = 512,
};

/* What a thread knows of the others' past. */
typedef struct view {
    awc_clock epochs;
    unsigned fenced; /* it sees every store with a serial up to this one */
} view;

typedef struct store {
    uint64_t value;
    unsigned serial;
    int writer;
    awc_threads seen_by, read_stale[STALE_READS];
    awc_clock seen_in; /* the epoch in which each of `seen_by` first wrote or read it */
    bool releases;
    view released;
} store;

typedef struct history {
    unsigned count;
    bool mixed; /* accessed with several sizes, or wider than a word: it has no older values */
    store stores[HISTORY];
} history;

typedef struct thread_model {
    view now;
    bool has_fenced;
    view at_release_fence;
    view for_acquire_fence;
} thread_model;

static thread_model threads[AWC_MAX_THREADS];
static unsigned thread_count, serial;

static struct {
    uintptr_t begin, end;
} extents[MAX_LOCATIONS];
static history histories[MAX_LOCATIONS];
static unsigned location_count;

static const void *objects[MAX_OBJECTS];
static view object_views[MAX_OBJECTS];
static unsigned object_count;

static bool acquires(memory_order order)
{
    return order != memory_order_relaxed && order != memory_order_release;
}

static bool releases(memory_order order)
{
    return order >= memory_order_release;
}

static void join(view *into, const view *other)
{
    awc_clock_join(&into->epochs, &other->epochs);
    if (other->fenced > into->fenced)
        into->fenced = other->fenced;
}

static void acquire(int thread, const view *released)
{
    view *now = &threads[thread].now;
    for (int from = 0; awc_fibers.options.watcher && from < (int)thread_count; from++)
        if (released->epochs.of[from] > now->epochs.of[from])
            awc_fibers.options.watcher->acquire(thread, from, released->epochs.of[from]);
    join(now, released);
}

static void release(int thread, view *into)
{
    view *now = &threads[thread].now;
    join(into, now);
    if (awc_fibers.options.watcher)
        awc_fibers.options.watcher->release(thread, now->epochs.of[thread]);
    now->epochs.of[thread]++;
}

void awc_model_reset(void)
{
    thread_count = serial = location_count = object_count = 0;
}

void awc_model_add_thread(int thread)
{
    thread_model *model = &threads[thread];
    model->now = model->for_acquire_fence = (view){0};
    model->now.epochs.of[thread] = 1;
    model->has_fenced = false;
    thread_count++;
}

static store *newest_of(history *location)
{
    return &location->stores[(location->count - 1) % HISTORY];
}

static store *add_store(history *location, uint64_t value, int writer)
{
    store *added = &location->stores[location->count++ % HISTORY];
    added->value = value;
    added->serial = ++serial;
    added->writer = writer;
    added->seen_by = 0;
    for (int i = 0; i < STALE_READS; i++)
        added->read_stale[i] = 0;
    added->releases = false;
    return added;
}

static view *view_to_extend(store *published)
{
    if (!published->releases)
        published->released = (view){0};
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
    if (newest_of(&histories[other])->releases)
        join(view_to_extend(newest_of(&histories[kept])), &newest_of(&histories[other])->released);
}

static unsigned add_location(uintptr_t begin, uintptr_t end, awc_word current)
{
    if (location_count == MAX_LOCATIONS)
        awc_sched_give_up("one schedule uses too many atomics");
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

static history *history_of(awc_atomic atomic, awc_word current)
{
    uintptr_t begin = (uintptr_t)atomic.address, end = begin + atomic.size;
    for (unsigned i = 0; i < location_count; i++) {
        if (extents[i].begin > begin || extents[i].end < end)
            continue;
        history *location = &histories[i];
        location->mixed |= extents[i].end - extents[i].begin != atomic.size;
        /* Code without hooks has written it. */
        if (!location->mixed && newest_of(location)->value != (uint64_t)current) {
            location->count = 0;
            add_store(location, (uint64_t)current, AWC_NO_THREAD);
        }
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

static void mark_seen(store *seen, int thread)
{
    if (!(seen->seen_by & AWC_THREAD_BIT(thread)))
        seen->seen_in.of[thread] = threads[thread].now.epochs.of[thread];
    seen->seen_by |= AWC_THREAD_BIT(thread);
}

/* True if the view cannot read anything older. */
static bool is_known(const store *candidate, const view *now)
{
    AWC_EACH_THREAD (thread, candidate->seen_by)
        if (candidate->seen_in.of[thread] <= now->epochs.of[thread])
            return true;
    return candidate->serial <= now->fenced;
}

static store *choose_store(history *location, int thread)
{
    store *candidates[HISTORY] = {newest_of(location)};
    unsigned count = 1;
    const store *newer = candidates[0];
    for (unsigned age = 1;
         age < location->count && age < HISTORY && !is_known(newer, &threads[thread].now); age++) {
        store *older = &location->stores[(location->count - 1 - age) % HISTORY];
        if (!(older->read_stale[STALE_READS - 1] & AWC_THREAD_BIT(thread)))
            candidates[count++] = older;
        newer = older;
    }
    if (count == 1)
        return candidates[0];
    store *chosen = candidates[awc_sched_choose_value(count)];
    for (int i = STALE_READS - 1; i >= 0 && chosen != candidates[0]; i--)
        chosen->read_stale[i] |= AWC_THREAD_BIT(thread) & (i ? chosen->read_stale[i - 1] : ~0U);
    return chosen;
}

static void read_store(store *source, int thread, memory_order order)
{
    mark_seen(source, thread);
    if (source->releases && acquires(order))
        acquire(thread, &source->released);
    else if (source->releases)
        join(&threads[thread].for_acquire_fence, &source->released);
}

/* A lone thread sees every store, and each thread that it spawns will too. */
static bool is_alone(void)
{
    if (!awc_sched_is_alone())
        return false;
    location_count = 0;
    return true;
}

awc_word awc_model_load(awc_atomic load, awc_word newest, bool may_be_stale)
{
    if (is_alone())
        return newest;
    int thread = awc_sched_current();
    history *location = history_of(load, newest);
    store *source = newest_of(location);
    if (may_be_stale && load.order != memory_order_seq_cst && !location->mixed)
        source = choose_store(location, thread);
    read_store(source, thread, load.order);
    return location->mixed ? newest : source->value;
}

static void publish(store *published, int thread, memory_order order)
{
    mark_seen(published, thread);
    if (releases(order))
        release(thread, view_to_extend(published));
    else if (threads[thread].has_fenced)
        join(view_to_extend(published), &threads[thread].at_release_fence);
}

static store *add_to_release_sequence(history *location, uint64_t value, int writer)
{
    const store *previous = newest_of(location);
    store *added = add_store(location, value, writer);
    added->releases = previous->releases;
    if (previous->releases)
        added->released = previous->released;
    return added;
}

void awc_model_store(awc_atomic atomic, awc_word old, awc_word value)
{
    if (is_alone())
        return;
    int thread = awc_sched_current();
    history *location = history_of(atomic, old);
    bool continues = location->mixed || newest_of(location)->writer == thread;
    publish((continues ? add_to_release_sequence : add_store)(location, (uint64_t)value, thread),
            thread, atomic.order);
}

void awc_model_update(awc_atomic update, awc_word old, awc_word value)
{
    if (is_alone())
        return;
    int thread = awc_sched_current();
    history *location = history_of(update, old);
    store *source = newest_of(location);
    read_store(source, thread, update.order);
    /* The sequence stays that of the thread whose store began it. */
    int writer = source->releases ? source->writer : thread;
    publish(value == old ? source : add_to_release_sequence(location, (uint64_t)value, writer),
            thread, update.order);
}

void awc_model_fence(memory_order order, bool may_release)
{
    int thread = awc_sched_current();
    thread_model *model = &threads[thread];
    if (acquires(order))
        acquire(thread, &model->for_acquire_fence);
    if (order == memory_order_seq_cst)
        model->now.fenced = serial;
    if (releases(order) && may_release) {
        model->has_fenced = true;
        model->at_release_fence = (view){0};
        release(thread, &model->at_release_fence);
    }
}

bool awc_model_has_release_fence(void)
{
    return threads[awc_sched_current()].has_fenced;
}

static view *view_of(const void *object)
{
    for (unsigned i = 0; i < object_count; i++)
        if (objects[i] == object)
            return &object_views[i];
    return NULL;
}

void awc_model_release(const void *object)
{
    if (is_alone())
        return;
    view *released = view_of(object);
    if (!released) {
        if (object_count == MAX_OBJECTS)
            awc_sched_give_up("one schedule uses too many locks");
        objects[object_count] = object;
        released = &object_views[object_count++];
        *released = (view){0};
    }
    release(awc_sched_current(), released);
}

void awc_model_acquire(const void *object)
{
    const view *released = is_alone() ? NULL : view_of(object);
    if (released)
        acquire(awc_sched_current(), released);
}

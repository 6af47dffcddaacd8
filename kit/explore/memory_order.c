/* The views of threads, and the fences and synchronising objects that pass them on. */
#include "explore/memory_state.h"

enum {
    MAX_OBJECTS = 512,
    MAX_FENCES = 256,
    MAX_BARRIERS = 1024, /* that can be postponed */
};

awc_model_state awc_model;

static const void *objects[MAX_OBJECTS];
static awc_view object_views[MAX_OBJECTS];
static unsigned object_count;

static struct {
    unsigned position;
    awc_clock epochs;
} barriers[MAX_BARRIERS];
static unsigned barrier_count;
static awc_clock before_barriers, before_locked_instructions;

typedef struct ordered_fence {
    awc_ordered_step step;
    awc_clock epochs; /* what happens before it */
} ordered_fence;

static ordered_fence fences[MAX_FENCES];
static unsigned fence_count, latest_place;

void awc_order_reset(void)
{
    object_count = barrier_count = fence_count = latest_place = 0;
    before_barriers = before_locked_instructions = (awc_clock){0};
}

void awc_model_add_thread(int thread)
{
    awc_thread_view *model = &awc_model.threads[thread];
    bool is_new = thread >= (int)awc_model.thread_count;
    int16_t epoch = (int16_t)(is_new ? 1 : model->now.epochs.of[thread]);
    awc_view_clear(&model->now);
    awc_view_clear(&model->for_acquire_fence);
    model->now.epochs.of[thread] = model->now.in_order.of[thread] = epoch;
    model->has_fenced = false;
    awc_model.thread_count += is_new;
}

const awc_clock *awc_model_epochs(int thread)
{
    return &awc_model.threads[thread].now.epochs;
}

void awc_view_release(int thread, awc_view *into)
{
    awc_view *now = &awc_model.threads[thread].now;
    awc_view_join(into, now);
    if (now->epochs.of[thread] == INT16_MAX)
        awc_sched_give_up("one schedule takes too many steps");
    now->in_order.of[thread] = ++now->epochs.of[thread];
}

static awc_ordered_step take_place(void)
{
    return (awc_ordered_step){++latest_place, awc_sched_step_position()};
}

void awc_order_store(awc_store *store, memory_order order)
{
    if (order == memory_order_seq_cst && !store->first_ordered.place)
        store->first_ordered = take_place();
}

/* A load or a fence that puts a store into the single order does not conflict with the load that
 * this binds, so the search is asked to postpone it. */
bool awc_store_is_ordered_before(const awc_store *store, unsigned place)
{
    awc_ordered_step first = store->first_ordered;
    if (first.place && first.place <= place) {
        if (first.position != store->position)
            awc_sched_try_others_at(first.position);
        return true;
    }
    for (unsigned i = 0; i < fence_count && fences[i].step.place <= place; i++) {
        if (awc_store_is_within(store, &fences[i].epochs)) {
            awc_sched_try_others_at(fences[i].step.position);
            return true;
        }
    }
    return false;
}

static void order_fence(awc_view *view, bool is_step)
{
    awc_ordered_step step = take_place();
    view->fenced = step.place;
    if (!is_step)
        return;
    /* When the list is full, its last entry stands for all the rest. */
    if (fence_count < MAX_FENCES)
        fences[fence_count++] = (ordered_fence){step};
    awc_clock_join(&fences[fence_count - 1].epochs, &view->epochs);
}

void awc_model_fence(memory_order order, bool may_release)
{
    int thread = awc_sched_current();
    awc_thread_view *model = &awc_model.threads[thread];
    if (awc_order_acquires(order))
        awc_view_acquire(thread, &model->for_acquire_fence);
    if (order == memory_order_seq_cst)
        order_fence(&model->now, may_release);
    if (awc_order_releases(order) && may_release) {
        model->has_fenced = true;
        awc_view_clear(&model->at_release_fence);
        awc_view_release(thread, &model->at_release_fence);
    }
}

bool awc_model_has_release_fence(void)
{
    return awc_model.threads[awc_sched_current()].has_fenced;
}

void awc_model_locked_instruction(void)
{
    if (!awc_sched_may_race())
        return;
    int thread = awc_sched_current();
    awc_view *now = &awc_model.threads[thread].now;
    awc_clock_join(&before_locked_instructions, &now->in_order);
    now->in_order = before_locked_instructions;
    awc_view_release(thread, &(awc_view){0});
}

void awc_model_barrier(void)
{
    if (!awc_sched_may_race())
        return;
    awc_view *now = &awc_model.threads[awc_sched_current()].now;
    awc_model_fence(memory_order_acquire, false);
    if (barrier_count < MAX_BARRIERS) {
        barriers[barrier_count].position = awc_sched_step_position();
        barriers[barrier_count++].epochs = now->epochs;
    }
    awc_clock_join(&before_barriers, &now->epochs);
    now->by_barriers = before_barriers;
    awc_model_locked_instruction();
    awc_model_fence(memory_order_release, true);
}

void awc_postpone_barrier_after(const awc_store *store)
{
    for (unsigned i = 0; i < barrier_count; i++) {
        if (awc_store_is_within(store, &barriers[i].epochs)) {
            awc_sched_try_others_at(barriers[i].position);
            return;
        }
    }
}

static awc_view *view_of(const void *object)
{
    for (unsigned i = 0; i < object_count; i++)
        if (objects[i] == object)
            return &object_views[i];
    return NULL;
}

void awc_model_release(const void *object)
{
    if (!awc_sched_may_race()) {
        awc_model_flush();
        return;
    }
    awc_view *released = view_of(object);
    if (!released) {
        if (object_count == MAX_OBJECTS) {
            awc_model_make_room("one schedule uses too many locks");
            object_count = 0;
        }
        objects[object_count] = object;
        released = &object_views[object_count++];
        awc_view_clear(released);
    }
    awc_view_release(awc_sched_current(), released);
}

void awc_model_acquire(const void *object)
{
    if (!awc_sched_may_race()) {
        awc_model_flush();
        return;
    }
    const awc_view *released = view_of(object);
    if (released)
        awc_view_acquire(awc_sched_current(), released);
}

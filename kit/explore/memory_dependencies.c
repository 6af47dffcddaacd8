/* What a load that does not acquire still orders: the reads that go through the pointer that it
 * returned, and under total store order every later read. */
#include "explore/memory_state.h"

enum {
    MAX_RANGES = 512,
    MAX_CARRIED = 128,
    MAX_LINKS = 256,
};

/* The past of each store that a load has carried, and the memory that depends on it. */
static awc_view carried[MAX_CARRIED];
static struct range {
    int thread;
    uintptr_t begin, end;
    const awc_view *past;
} ranges[MAX_RANGES];
static unsigned carried_count, range_count;
static const awc_view *latest;
static awc_view deferred[AWC_MAX_THREADS];
static awc_threads deferring;

/* A load that told its thread more under total store order than under the rules. */
static struct link {
    int thread;
    uintptr_t store_site, unacquired_site;
    awc_clock in_order, released; /* of the store */
} links[MAX_LINKS];
static unsigned link_count;

static awc_stale_load stale_load;
static bool was_stale;

void awc_dependencies_reset(void)
{
    carried_count = range_count = link_count = 0;
    deferring = 0;
    latest = NULL;
    was_stale = false;
}

static awc_view *own_view(void)
{
    return &awc_model.threads[awc_sched_current()].now;
}

const awc_view *awc_begin_load(const awc_atomic *load)
{
    static awc_view extended;
    const awc_view *view = own_view();
    uintptr_t address = (uintptr_t)load->address;
    latest = NULL;
    was_stale = false;
    for (const struct range *range = ranges; range < ranges + range_count; range++) {
        if (address < range->begin || address >= range->end || range->thread != awc_sched_current())
            continue;
        if (view != &extended)
            extended = *view;
        awc_view_join(&extended, range->past);
        view = &extended;
    }
    return view;
}

static bool covers(const awc_clock *clock, const awc_clock *other)
{
    bool behind = false;
    for (int i = 0; i < AWC_MAX_THREADS; i++)
        behind |= clock->of[i] < other->of[i];
    return !behind;
}

void awc_end_load(const awc_atomic *load, const awc_store *source, const awc_view *view)
{
    awc_view *now = own_view();
    if (!covers(&now->in_order, &source->past.in_order)) {
        awc_clock_join(&now->in_order, &source->past.in_order);
        if (link_count < MAX_LINKS)
            links[link_count++] = (struct link){
                awc_sched_current(), source->site, awc_order_acquires(load->order) ? 0 : load->site,
                source->past.in_order,
                source->releases ? source->released.epochs : (awc_clock){{0}}};
    }
    if (covers(&now->epochs, &source->past.epochs) && covers(&now->epochs, &view->epochs))
        return;

    static awc_view overflow;
    awc_view *past = carried_count < MAX_CARRIED ? &carried[carried_count] : &overflow;
    *past = source->past;
    awc_view_join(past, view);
    latest = past;
}

bool awc_model_load_carries_dependency(void)
{
    return latest != NULL;
}

void awc_model_depend_everywhere(void)
{
    if (latest)
        awc_view_join(own_view(), latest);
}

void awc_model_depend(const volatile void *address, size_t size)
{
    if (!latest)
        return;
    if (carried_count < MAX_CARRIED && latest == &carried[carried_count])
        carried_count++;
    if (range_count == MAX_RANGES || carried_count == MAX_CARRIED)
        awc_model_depend_everywhere();
    else
        ranges[range_count++] = (struct range){awc_sched_current(), (uintptr_t)address,
                                               (uintptr_t)address + size, latest};
}

void awc_model_defer_dependency(void)
{
    int thread = awc_sched_current();
    if (!latest)
        return;
    if (!(deferring & AWC_THREAD_BIT(thread)))
        deferred[thread] = (awc_view){0};
    deferring |= AWC_THREAD_BIT(thread);
    awc_view_join(&deferred[thread], latest);
}

void awc_model_resume_dependencies(void)
{
    int thread = awc_sched_current();
    if (deferring & AWC_THREAD_BIT(thread))
        awc_view_join(own_view(), &deferred[thread]);
    deferring &= ~AWC_THREAD_BIT(thread);
}

static bool passes_on(const struct link *link, const awc_store *store)
{
    return link->thread == awc_sched_current() && awc_store_is_within(store, &link->in_order);
}

static awc_stale_load describe(const awc_store *missed, const struct link *link)
{
    awc_stale_load load = {missed->writer, missed->site,
                           !awc_store_is_within(missed, &own_view()->in_order)};
    if (link) {
        load.unreleased_site = awc_store_is_within(missed, &link->released) ? 0 : link->store_site;
        load.unacquired_site = link->unacquired_site;
    }
    return load;
}

bool awc_may_be_missed(const awc_store *store)
{
    if (!awc_model.options.is_searched)
        return true;
    awc_stale_load load = describe(store, NULL);
    bool searched = awc_model.options.is_searched(&load);
    for (const struct link *link = links; searched && link < links + link_count; link++) {
        if (passes_on(link, store)) {
            load = describe(store, link);
            searched = awc_model.options.is_searched(&load);
        }
    }
    return searched;
}

void awc_explain_stale_load(const awc_store *missed)
{
    const struct link *link = links;
    while (link < links + link_count && !passes_on(link, missed))
        link++;
    stale_load = describe(missed, link < links + link_count ? link : NULL);
    was_stale = true;
}

const awc_stale_load *awc_model_stale_load(void)
{
    return was_stale ? &stale_load : NULL;
}

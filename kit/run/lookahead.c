#include "run/lookahead.h"

#include "run/briefing.h"

typedef struct offer {
    const awc_executor *owner;
    awc_request request;
    awc_briefing briefing;
    enum {
        WAITING,
        RUNNING,
        KEPT,
        DISCARDED
    } state;
    atomic_bool is_withdrawn;
    awc_fact fact;
    awc_evidence evidence;
} offer;

struct awc_lookahead {
    GMutex lock;
    GCond changed;
    GPtrArray *offers; /* each owner's in the order in which it will ask for them */
    unsigned threads;
    bool has_ended;
};

#define LOCK(self) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(self)->lock)

static void free_offer(offer *each)
{
    awc_fact_clear(&each->fact);
    g_free(each);
}

awc_lookahead *awc_lookahead_new(void)
{
    awc_lookahead *self = g_new0(awc_lookahead, 1);
    self->offers = g_ptr_array_new_with_free_func((GDestroyNotify)free_offer);
    return self;
}

void awc_lookahead_free(awc_lookahead *self)
{
    g_ptr_array_unref(self->offers);
    g_free(self);
}

bool awc_is_uneventful(const awc_fact *fact, const awc_evidence *evidence)
{
    return (fact->conclusion == AWC_HELD || fact->conclusion == AWC_SKIPPED) &&
           evidence->coverage != AWC_SAMPLED;
}

static unsigned count_offers(const awc_lookahead *self, const awc_executor *owner, unsigned state)
{
    unsigned count = 0;
    for (guint i = 0; i < self->offers->len; i++) {
        const offer *each = self->offers->pdata[i];
        count += each->owner == owner && each->state == state;
    }
    return count;
}

/* From the end, so that its owner is least likely to have to wait for it. */
static offer *choose_offer(const awc_lookahead *self)
{
    for (guint i = self->offers->len; i-- > 0;) {
        offer *each = self->offers->pdata[i];
        if (each->state == WAITING && !each->is_withdrawn &&
            !count_offers(self, each->owner, DISCARDED) &&
            count_offers(self, each->owner, RUNNING) < AWC_MOST_THREADS_AHEAD)
            return each;
    }
    return NULL;
}

/* A worker serves one subject, and none that has had an eventful variant is used again. */
static bool run_offer(awc_executor *executor, offer *chosen)
{
    if (executor->subject != chosen->owner->subject) {
        awc_executor_end_workers(executor);
        *executor = (awc_executor){chosen->owner->target, chosen->owner->subject};
    }
    executor->briefing = chosen->briefing;
    executor->is_cancelled = &chosen->is_withdrawn;
    chosen->fact = awc_execute(executor, chosen->request, &chosen->evidence);
    bool is_uneventful = awc_is_uneventful(&chosen->fact, &chosen->evidence);
    if (!is_uneventful)
        awc_executor_end_workers(executor);
    return is_uneventful;
}

void awc_lookahead_serve(awc_lookahead *self)
{
    awc_executor executor = {0};
    g_mutex_lock(&self->lock);
    self->threads++;
    while (!self->has_ended) {
        offer *chosen = choose_offer(self);
        if (!chosen) {
            g_cond_wait(&self->changed, &self->lock);
            continue;
        }
        chosen->state = RUNNING;
        g_mutex_unlock(&self->lock);
        bool is_kept = run_offer(&executor, chosen);
        g_mutex_lock(&self->lock);
        chosen->state = is_kept ? KEPT : DISCARDED;
        g_cond_broadcast(&self->changed);
    }
    g_mutex_unlock(&self->lock);
    awc_executor_end_workers(&executor);
}

void awc_lookahead_end(awc_lookahead *self)
{
    LOCK(self);
    self->has_ended = true;
    g_cond_broadcast(&self->changed);
}

bool awc_lookahead_has_threads(awc_lookahead *self)
{
    LOCK(self);
    return self->threads > 0;
}

void awc_lookahead_offer(awc_lookahead *self, const awc_executor *owner, awc_request request,
                         const awc_briefing *briefing)
{
    LOCK(self);
    offer *added = g_new(offer, 1);
    *added = (offer){owner, request, *briefing, WAITING};
    g_ptr_array_add(self->offers, added);
    g_cond_broadcast(&self->changed);
}

static offer *find_offer(const awc_lookahead *self, const awc_executor *owner, awc_request request)
{
    for (guint i = 0; i < self->offers->len; i++) {
        offer *each = self->offers->pdata[i];
        if (each->owner == owner && each->request.rule == request.rule &&
            each->request.form == request.form && each->request.variant == request.variant)
            return each;
    }
    return NULL;
}

bool awc_lookahead_take(awc_lookahead *self, const awc_executor *owner, awc_request request,
                        awc_fact *fact, awc_evidence *evidence)
{
    LOCK(self);
    offer *found = find_offer(self, owner, request);
    if (!found)
        return false;
    bool fits = awc_briefings_are_equal(&found->briefing, &owner->briefing);
    found->is_withdrawn = !fits;
    while (found->state == RUNNING)
        g_cond_wait(&self->changed, &self->lock);
    bool is_taken = fits && found->state == KEPT;
    if (is_taken) {
        *fact = found->fact;
        found->fact = (awc_fact){0};
        *evidence = found->evidence;
    }
    g_ptr_array_remove(self->offers, found);
    return is_taken;
}

void awc_lookahead_withdraw(awc_lookahead *self, const awc_executor *owner)
{
    LOCK(self);
    for (guint i = 0; i < self->offers->len; i++) {
        offer *each = self->offers->pdata[i];
        if (each->owner == owner)
            each->is_withdrawn = true;
    }
    while (count_offers(self, owner, RUNNING))
        g_cond_wait(&self->changed, &self->lock);
    for (guint i = self->offers->len; i-- > 0;) {
        if (((offer *)self->offers->pdata[i])->owner == owner)
            g_ptr_array_remove_index(self->offers, i);
    }
}

#include "run/lookahead.h"

#include "run/briefing.h"

typedef struct offer {
    awc_request request;
    awc_briefing briefing;
    awc_fact fact;
    awc_evidence evidence;
} offer;

/* The offers of one subject to one checker, and their worker. */
typedef struct queue {
    const awc_executor *owner;
    awc_checker checker;
    awc_executor executor;
    GPtrArray *offers;
    guint begun, taken;
    bool is_running;
    bool is_closed; /* no further offer is begun */
    atomic_bool is_cancelled;
} queue;

struct awc_lookahead {
    GMutex lock;
    GCond changed;
    GPtrArray *queues;
    unsigned threads;
    bool has_ended;
};

#define LOCK(self) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(self)->lock)

static void free_offer(offer *each)
{
    awc_fact_clear(&each->fact);
    g_free(each);
}

static void free_queue(queue *each)
{
    awc_executor_end_workers(&each->executor);
    g_ptr_array_unref(each->offers);
    g_free(each);
}

awc_lookahead *awc_lookahead_new(void)
{
    awc_lookahead *self = g_new0(awc_lookahead, 1);
    self->queues = g_ptr_array_new_with_free_func((GDestroyNotify)free_queue);
    return self;
}

void awc_lookahead_free(awc_lookahead *self)
{
    g_ptr_array_unref(self->queues);
    g_free(self);
}

bool awc_is_uneventful(const awc_fact *fact)
{
    return fact->conclusion == AWC_HELD || fact->conclusion == AWC_SKIPPED;
}

/* The latest, which its owner will come to last. */
static queue *choose_queue(const awc_lookahead *self)
{
    for (guint i = self->queues->len; i-- > 0;) {
        queue *each = self->queues->pdata[i];
        if (!each->is_closed && !each->is_running && each->begun < each->offers->len)
            return each;
    }
    return NULL;
}

void awc_lookahead_serve(awc_lookahead *self)
{
    LOCK(self);
    self->threads++;
    while (!self->has_ended) {
        queue *chosen = choose_queue(self);
        if (!chosen) {
            g_cond_wait(&self->changed, &self->lock);
            continue;
        }
        offer *next = chosen->offers->pdata[chosen->begun++];
        chosen->is_running = true;
        g_mutex_unlock(&self->lock);
        chosen->executor.briefing = next->briefing;
        next->fact = awc_execute(&chosen->executor, next->request, &next->evidence);
        g_mutex_lock(&self->lock);
        chosen->is_running = false;
        chosen->is_closed |= !awc_is_uneventful(&next->fact);
        g_cond_broadcast(&self->changed);
    }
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

static queue *find_queue(const awc_lookahead *self, const awc_executor *owner, awc_checker checker)
{
    for (guint i = 0; i < self->queues->len; i++) {
        queue *each = self->queues->pdata[i];
        if (each->owner == owner && each->checker == checker)
            return each;
    }
    return NULL;
}

void awc_lookahead_offer(awc_lookahead *self, const awc_executor *owner, awc_request request,
                         const awc_briefing *briefing)
{
    LOCK(self);
    awc_checker checker = awc_rules[request.rule].checker;
    queue *own = find_queue(self, owner, checker);
    if (!own) {
        own = g_new(queue, 1);
        *own = (queue){owner,
                       checker,
                       {owner->target, owner->subject, .is_cancelled = &own->is_cancelled},
                       g_ptr_array_new_with_free_func((GDestroyNotify)free_offer)};
        g_ptr_array_add(self->queues, own);
    }
    g_ptr_array_add(own->offers, g_memdup2(&(offer){request, *briefing}, sizeof(offer)));
    g_cond_broadcast(&self->changed);
}

static void close_queue(awc_lookahead *self, queue *own)
{
    own->is_closed = true;
    while (own->is_running)
        g_cond_wait(&self->changed, &self->lock);
}

static void drop_queue(awc_lookahead *self, queue *own)
{
    own->is_cancelled = true;
    close_queue(self, own);
    g_ptr_array_remove(self->queues, own);
}

static bool fits(const offer *each, awc_request request, const awc_briefing *briefing)
{
    return each->request.rule == request.rule && each->request.form == request.form &&
           each->request.variant == request.variant &&
           awc_briefings_are_equal(&each->briefing, briefing);
}

bool awc_lookahead_take(awc_lookahead *self, awc_executor *owner, awc_request request,
                        awc_fact *fact, awc_evidence *evidence)
{
    LOCK(self);
    queue *own = find_queue(self, owner, awc_rules[request.rule].checker);
    if (!own)
        return false;
    offer *next = own->taken < own->begun ? own->offers->pdata[own->taken++] : NULL;
    if (!next || !fits(next, request, &owner->briefing)) {
        drop_queue(self, own);
        return false;
    }
    close_queue(self, own);
    *fact = next->fact;
    next->fact = (awc_fact){0};
    *evidence = next->evidence;
    if (own->taken == own->begun) {
        owner->workers[own->checker] = g_steal_pointer(&own->executor.workers[own->checker]);
        drop_queue(self, own);
    }
    return true;
}

void awc_lookahead_withdraw(awc_lookahead *self, const awc_executor *owner)
{
    LOCK(self);
    for (awc_checker checker = 0; checker < AWC_CHECKER_COUNT; checker++) {
        queue *own = find_queue(self, owner, checker);
        if (own)
            drop_queue(self, own);
    }
}

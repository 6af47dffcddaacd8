/* One run of a case, from a clean start to a clean end. */
#include "core/internal.h"

#include <string.h>

enum {
    MAX_SLOW_STEPS = 500,
    ROUNDS_ON_REAL_THREADS = 1000,
};

const char *awc_case_skip_reason(const awc_case *definition, const awc_subject *subject)
{
#define REASON(name, reason) reason,
    static const char *const reasons[] = {AWC_FEATURES(REASON)};
    if (!(awc_rules[definition->rule].kinds & 1U << awc_kind_of(subject->role)))
        return "the rule is for another kind of subject";
    if (subject->features & AWC_COROUTINE && awc_cpp_rules[definition->rule].skip_reason)
        return awc_cpp_rules[definition->rule].skip_reason;
    uint32_t missing = definition->needs & ~subject->features;
    if (missing)
        return reasons[__builtin_ctz(missing)];
    return definition->count_variants && !definition->count_variants(subject)
               ? definition->inapplicable
               : NULL;
}

unsigned awc_case_variants(const awc_case *definition, const awc_subject *subject, awc_form form)
{
    if (awc_case_skip_reason(definition, subject))
        return 0;
    if (awc_goes_by_role(definition))
        return form == AWC_FORM_SOURCE ? definition->count_variants(subject) : 0;
    if (subject->role == AWC_ROLE_SCENARIO)
        return form == AWC_FORM_SOURCE;
    if (form < awc_first_machine(subject))
        return 0;
    uint32_t maker = form == AWC_FORM_SOURCE ? AWC_SOURCE : AWC_BUILDER;
    if (!(subject->features & maker) || definition->needs & (AWC_SOURCE | AWC_BUILDER) & ~maker)
        return 0;
    if (definition->count_variants)
        return definition->count_variants(subject);
    return definition->variants ? definition->variants : 1;
}

bool awc_is_claimed(const awc_test *t, const char *claim)
{
    const char *const *claims = awc_rules[t->definition->rule].narrowed_by;
    for (unsigned i = 0; claims[i]; i++) {
        if (strcmp(claims[i], claim) == 0)
            return t->briefing->narrowing_claims >> i & 1;
    }
    return false;
}

/* One pass over what the case left unfinished. True if it moved anything on. */
static bool finish_leftovers(awc_test *t, awc_mark mark)
{
    bool moved = false;
    for (awc_probe *probe = t->probes; probe != mark.probes; probe = probe->next) {
        while (probe->mode == AWC_PROBE_PENDING && awc_probe_is_holding(probe) &&
               !awc_concluded(t)) {
            awc_probe_fire(probe);
            moved = true;
        }
    }
    for (awc_sync *sync = t->syncs; sync != mark.syncs; sync = sync->next)
        moved |= awc_sync_run_posted(sync);
    for (awc_call *call = t->calls; call != mark.calls; call = call->links->next) {
        if (call->form == AWC_FORM_SOURCE && call->links->original == call && call->use->started &&
            !call->use->source_finished) {
            awc_operation_finish(call);
            moved = true;
        }
    }
    return moved && !awc_concluded(t);
}

/* The signal of a body or a consumer that has begun and not ended, or NULL. */
static awc_signal *outstanding_signal(awc_test *t, awc_mark mark)
{
    for (awc_call *call = t->calls; call != mark.calls; call = call->links->next) {
        if (call->machine->abandoned)
            continue;
        if (awc_count(&call->body.entered) && !awc_count(&call->body.finished))
            return &call->body.finished;
        if (call->use->consuming && awc_call_has_ended(call) && !awc_count(&call->task.delivered))
            return &call->task.delivered;
    }
    return NULL;
}

/* A task that was polled or subscribed to may not allow that again, and is only dropped. */
static bool let_go_of_tasks(awc_test *t, awc_mark mark)
{
    bool any = false;
    for (awc_call *call = t->calls; call != mark.calls && !awc_concluded(t);
         call = call->links->next) {
        if (!(call->subject->features & AWC_AWAITER) || !call->use->returned ||
            call->use->consuming || call->use->consumed || call->use->dropped)
            continue;
        any = true;
        if (awc_call_has_ended(call) && !call->use->polled && !call->use->subscribed &&
            call->links->original == call)
            awc_begin_await(call);
        else
            awc_drop(call);
    }
    return any;
}

/* Finishes and forgets everything that was made since the mark. */
static void clean_up(awc_test *t, awc_mark mark, bool settle)
{
    for (bool waited = false; !awc_concluded(t);) {
        if (settle || outstanding_signal(t, mark))
            awc_settle(t);
        if (finish_leftovers(t, mark)) {
            waited = false;
            continue;
        }
        awc_signal *outstanding = outstanding_signal(t, mark);
        if (!outstanding && !let_go_of_tasks(t, mark))
            break;
        if (!outstanding) {
            settle = true;
            continue;
        }
        if (waited) {
            /* It could call back at any time, into memory that the next case uses. */
            awc_retire_worker(t);
            return;
        }
        waited = !awc_wait(t, outstanding, 1);
    }
    for (awc_call *call = t->calls; call != mark.calls && !awc_concluded(t);
         call = call->links->next) {
        if (call->use->started)
            call->subject->ops->forget(call);
    }
}

/* The scheduler runs a case again if it has used threads, so real ones need only a sample of it. */
static bool has_sampled_real_threads(const awc_test *t, unsigned rounds)
{
    return rounds >= ROUNDS_ON_REAL_THREADS && t->briefing->has_scheduler &&
           !t->env->is_scheduled && t->observation->used_threads && !t->observation->measures;
}

bool awc_keep_going(awc_test *t, unsigned rounds)
{
    if (has_sampled_real_threads(t, rounds))
        awc_cannot_check(t, "it is left to the scheduler");
    if (awc_concluded(t) || t->slow_steps <= MAX_SLOW_STEPS)
        return !awc_concluded(t);
    if (t->observation->evidence.coverage == AWC_COVERAGE_NONE) {
        t->observation->evidence = (awc_evidence){
            AWC_BOUNDED, rounds, "cut short, because its steps wait for a timer or a new thread"};
    }
    return false;
}

awc_mark awc_mark_now(awc_test *t)
{
    return (awc_mark){t->arena_used,
                      t->calls,
                      t->probes,
                      t->syncs,
                      t->observation->event_count,
                      t->call_count,
                      t->observation->paths};
}

void awc_rewind(awc_test *t, awc_mark mark)
{
    clean_up(t, mark, !t->in_long_loop);
    if (awc_concluded(t) || t->observation->retire_worker)
        return;
    t->paths_rewound |= t->observation->paths;
    atomic_store_explicit(&t->arena_used, mark.arena_used, memory_order_relaxed);
    atomic_store_explicit(&t->calls, mark.calls, memory_order_relaxed);
    atomic_store_explicit(&t->probes, mark.probes, memory_order_relaxed);
    atomic_store_explicit(&t->syncs, mark.syncs, memory_order_relaxed);
    atomic_store_explicit(&t->call_count, mark.call_count, memory_order_relaxed);
    atomic_store_explicit(&t->observation->event_count, mark.event_count, memory_order_relaxed);
    atomic_store_explicit(&t->observation->paths, mark.paths | AWC_PATH_SECOND_CALL,
                          memory_order_relaxed);
}

static void reset_contexts(awc_test *t)
{
    const awc_subject *subject = t->subject;
    if (!(t->observation->paths & AWC_PATH_CONTEXT) && !t->syncs && awc_is_race(t))
        return;
    if (awc_has(t, AWC_SYNC_CONTEXT))
        subject->ops->sync_swap(subject, NULL);
    if (awc_has(t, AWC_CONTEXT) && subject->ops->context_get(subject))
        subject->ops->context_set(subject, 0);
}

void awc_test_run(awc_test *t)
{
    *t = (awc_test){.subject = t->subject,
                    .suite = t->suite,
                    .definition = t->definition,
                    .form = t->form,
                    .variant = t->variant,
                    .env = t->env,
                    .env_data = t->env_data,
                    .observation = t->observation,
                    .briefing = t->briefing,
                    .tracing = t->tracing,
                    .replayed = t->replayed,
                    .left_out = t->left_out};
    awc_observation *observation = t->observation;
    observation->conclusion = AWC_UNCONCLUDED;
    observation->phase = AWC_PHASE_ACTION;
    atomic_store_explicit(&observation->paths, 0, memory_order_relaxed);
    t->subject->ops->begin(t);
    t->definition->run(t);

    if (t->paths_left_out)
        awc_avoid(t, t->paths_left_out);
    if (!awc_failed(t) && !(awc_is_misusing(t) && observation->retire_worker)) {
        /* What a case that has concluded left behind is still finished, and may still fail. */
        atomic_store_explicit(&t->concluded, false, memory_order_relaxed);
        if (!awc_is_misusing(t) && observation->conclusion != AWC_BROKEN)
            observation->phase = AWC_PHASE_CLEAN_UP;
        reset_contexts(t);
        clean_up(t, (awc_mark){0}, true);
    }
    /* An operation that was never read would keep the next case from making one. */
    if (t->sole_operation)
        awc_retire_worker(t);
    if (!observation->retire_worker)
        reset_contexts(t);
    t->subject->ops->end(t);
    /* A late callback finds the case over. */
    if (!atomic_exchange(&t->concluded, true) && observation->conclusion == AWC_UNCONCLUDED)
        observation->conclusion = AWC_HELD;
}

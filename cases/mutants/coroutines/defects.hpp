// Three correct task types, each of which can be given one defect when its subject starts. That
// way they are compiled once, and not once for each mutant.
#ifndef AWC_MUTANTS_COROUTINES_DEFECTS_HPP
#define AWC_MUTANTS_COROUTINES_DEFECTS_HPP

#include <awaitcheck/coroutine.hpp>

// clang-format off
#define LAZY_DEFECTS(X) \
    X(resumes_from_return_value) X(keeps_finished_frame) X(keeps_unstarted_frame) \
    X(destroys_unset_result) X(keeps_result) X(misaligns_result) X(returns_dead_result) \
    X(moves_result_twice) X(move_keeps_handle) X(assignment_keeps_old_frame) \
    X(calls_resume_on_awaiter) X(slices_exception) X(rethrows_to_resumer) \
    X(wait_loses_exception) X(wait_misses_signal)

#define EAGER_DEFECTS(X) \
    X(is_ready_from_return_value) X(ignores_finished_task) X(checks_then_stores) \
    X(publishes_relaxed) X(touches_promise_after_resume) X(touches_awaiter_after_publishing) \
    X(keeps_unawaited_frame) X(destroys_running_frame) X(detaches_in_two_steps) \
    X(starts_on_pool)
#define SHARED_DEFECTS(X) \
    X(counts_in_two_steps) X(pushes_without_retry) X(starts_twice) X(releases_before_retaining) \
    X(follows_link_after_resume) X(remembers_last_awaiter)
// clang-format on

#define ENUMERATOR(name) name,
enum defect {
    no_defect,
    LAZY_DEFECTS(ENUMERATOR) EAGER_DEFECTS(ENUMERATOR) SHARED_DEFECTS(ENUMERATOR)
};

inline defect chosen_defect;
inline const awc_host *kit;

__attribute__((no_sanitize("thread"))) inline bool has(defect one)
{
    return chosen_defect == one;
}

#endif

// Three correct task types, each of which can be given one defect when its subject starts. That
// way they are compiled once, and not once for each mutant.
#ifndef AWC_MUTANTS_COROUTINES_DEFECTS_HPP
#define AWC_MUTANTS_COROUTINES_DEFECTS_HPP

#include <awaitcheck/coroutine.hpp>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <new>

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
// clang-format on

#define SHARED_DEFECTS(X)                                                                          \
    X(counts_in_two_steps)                                                                         \
    X(pushes_without_retry)                                                                        \
    X(starts_twice)                                                                                \
    X(releases_before_retaining) X(follows_link_after_resume) X(remembers_last_awaiter)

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

struct nothing {
};

// A result in raw storage, or an exception.
template <class T> struct storage {
    using stored = std::conditional_t<std::is_void_v<T>, nothing, T>;

    alignas(stored) char bytes[sizeof(stored) + 8];
    bool has_value = false;
    std::exception_ptr error;

    stored *place() { return reinterpret_cast<stored *>(bytes + (has(misaligns_result) ? 8 : 0)); }

    void store(stored &&value)
    {
        new (place()) stored(std::move(value));
        has_value = true;
    }

    void unhandled_exception()
    {
        if (has(rethrows_to_resumer))
            throw;
        error = has(slices_exception) ? std::make_exception_ptr(std::exception())
                                      : std::current_exception();
    }

    stored &get()
    {
        if (error)
            std::rethrow_exception(error);
        return *place();
    }

    ~storage()
    {
        if ((has_value && !has(keeps_result)) || has(destroys_unset_result))
            place()->~stored();
    }
};

// `Promise::returned` runs inside co_return.
template <class Promise, class T> struct returning : storage<T> {
    void return_value(T value)
    {
        this->store(std::move(value));
        static_cast<Promise *>(this)->returned();
    }
};

template <class Promise> struct returning<Promise, void> : storage<void> {
    void return_void() { static_cast<Promise *>(this)->returned(); }
};

#endif

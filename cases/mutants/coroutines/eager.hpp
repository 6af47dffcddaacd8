// Has a free operator co_await, an await_suspend that returns a bool, and a source. Its coroutine
// runs on when the task is destroyed.
#ifndef AWC_MUTANTS_COROUTINES_EAGER_HPP
#define AWC_MUTANTS_COROUTINES_EAGER_HPP

#include "storage.hpp"

#include <atomic>

// A promise's state is one of these, or the address of the awaiting coroutine.
enum : uintptr_t {
    running,
    finished,
    abandoned
};

template <class T> struct eager {
    struct promise_type;
    using handle = std::coroutine_handle<promise_type>;

    struct initial_awaiter {
        bool await_ready() { return !has(starts_on_pool); }
        void await_suspend(handle self)
        {
            kit->queue({[](void *frame) { handle::from_address(frame).resume(); }, self.address()});
        }
        void await_resume() {}
    };

    struct final_awaiter : std::suspend_always {
        __attribute__((noinline)) void await_suspend(handle self) noexcept
        {
            promise_type &promise = self.promise();
            uintptr_t before = promise.state.exchange(finished, has(publishes_relaxed)
                                                                    ? std::memory_order_acquire
                                                                    : std::memory_order_acq_rel);
            if (before == abandoned) {
                self.destroy();
            } else if (before > abandoned) {
                std::coroutine_handle<>::from_address(reinterpret_cast<void *>(before)).resume();
                if (has(touches_promise_after_resume))
                    promise.resumes++;
            }
        }
    };

    struct promise_type : returning<promise_type, T> {
        std::atomic<uintptr_t> state{running};
        std::atomic<bool> has_returned{false};
        bool was_read = false;
        int resumes = 0;

        eager get_return_object() { return eager(handle::from_promise(*this)); }
        initial_awaiter initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }

        void returned()
        {
            if (has(is_ready_from_return_value))
                has_returned = true;
        }
    };

    struct awaiter {
        promise_type &promise;
        bool has_suspended = false;

        bool await_ready()
        {
            return promise.state.load(std::memory_order_acquire) == finished ||
                   (has(is_ready_from_return_value) && promise.has_returned);
        }

        __attribute__((noinline)) bool await_suspend(std::coroutine_handle<> awaiting)
        {
            const auto address = reinterpret_cast<uintptr_t>(awaiting.address());
            uintptr_t expected = running;
            if (has(checks_then_stores)) {
                if (promise.state == finished)
                    return false;
                promise.state = address;
            } else if (!promise.state.compare_exchange_strong(expected, address)) {
                return has(ignores_finished_task);
            }
            if (has(touches_awaiter_after_publishing))
                has_suspended = true;
            return true;
        }

        T await_resume()
        {
            promise.was_read = true;
            return static_cast<T>(std::move(promise.get()));
        }
    };

    handle frame;

    explicit eager(handle given) : frame(given) {}
    eager(eager &&other) : frame(std::exchange(other.frame, {})) {}

    ~eager()
    {
        if (frame && (has(destroys_running_frame) || is_last_owner()))
            frame.destroy();
    }

    bool is_last_owner()
    {
        promise_type &promise = frame.promise();
        if (!has(detaches_in_two_steps))
            return promise.state.exchange(abandoned) == finished &&
                   (promise.was_read || !has(keeps_unawaited_frame));
        if (promise.state == finished)
            return true;
        promise.state = abandoned;
        return false;
    }

    friend awaiter operator co_await(const eager &task) { return {task.frame.promise()}; }
};

// Its task is a coroutine that waits for the outcome.
template <class T> struct eager_source {
    std::coroutine_handle<> waiting;
    typename storage<T>::stored value;
    std::exception_ptr error;

    eager<T> task()
    {
        co_await pause{{}, *this};
        if (error)
            std::rethrow_exception(error);
        co_return static_cast<T>(std::move(value));
    }

    struct pause : std::suspend_always {
        eager_source &source;
        void await_suspend(std::coroutine_handle<> frame) { source.waiting = frame; }
    };

    void set_value(typename storage<T>::stored given = {})
    {
        value = std::move(given);
        waiting.resume();
    }

    void set_exception(std::exception_ptr given)
    {
        error = given;
        waiting.resume();
    }
};

template <> struct awaitcheck::traits<eager> {
    static constexpr bool may_destroy_running = true;
    template <class T> using source = eager_source<T>;
    template <class T> static constexpr bool carries = std::is_void_v<T>;
};

#endif

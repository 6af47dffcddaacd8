// Has a member operator co_await, and an await_suspend that returns a handle.
#ifndef AWC_MUTANTS_COROUTINES_LAZY_HPP
#define AWC_MUTANTS_COROUTINES_LAZY_HPP

#include "storage.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

template <class T> struct lazy {
    struct promise_type;
    using handle = std::coroutine_handle<promise_type>;

    struct final_awaiter : std::suspend_always {
        std::coroutine_handle<> await_suspend(handle self) noexcept
        {
            std::coroutine_handle<> next = self.promise().awaiting;
            if (!has(calls_resume_on_awaiter))
                return next;
            next.resume();
            return std::noop_coroutine();
        }
    };

    struct promise_type : returning<promise_type, T> {
        std::coroutine_handle<> awaiting;

        lazy get_return_object() { return lazy(handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }

        void returned()
        {
            if (has(resumes_from_return_value))
                std::exchange(awaiting, std::noop_coroutine()).resume();
        }
    };

    struct awaiter {
        handle frame;

        bool await_ready() { return false; }

        handle await_suspend(std::coroutine_handle<> awaiting)
        {
            frame.promise().awaiting = awaiting;
            return frame;
        }

        T await_resume()
        {
            using stored = typename storage<T>::stored;
            stored &value = frame.promise().get();
            if (has(returns_dead_result))
                value.~stored();
            if (has(moves_result_twice))
                stored logged(std::move(value));
            return static_cast<T>(std::move(value));
        }
    };

    handle frame;

    explicit lazy(handle given) : frame(given) {}
    lazy(lazy &&other)
        : frame(has(move_keeps_handle) ? other.frame : std::exchange(other.frame, {}))
    {
    }

    lazy &operator=(lazy &&other)
    {
        if (!has(assignment_keeps_old_frame))
            release();
        frame = std::exchange(other.frame, {});
        return *this;
    }

    ~lazy() { release(); }

    void release()
    {
        if (frame && !has(frame.done() ? keeps_finished_frame : keeps_unstarted_frame))
            frame.destroy();
    }

    awaiter operator co_await() { return {frame}; }
};

struct flag {
    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<bool> is_set{false};

    void set()
    {
        std::unique_lock lock(mutex, std::defer_lock);
        if (!has(wait_misses_signal))
            lock.lock();
        is_set = true;
        changed.notify_one();
    }

    void wait()
    {
        std::unique_lock lock(mutex);
        changed.wait(lock, [this] { return is_set.load(); });
    }
};

struct signaller {
    struct promise_type {
        signaller get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<> frame;
};

inline signaller signal(flag &done)
{
    done.set();
    co_return;
}

template <> struct awaitcheck::traits<lazy> {
    template <class T> static T wait(lazy<T> &&task)
    {
        flag done;
        auto awaiter = task.operator co_await();
        awaiter.await_suspend(signal(done).frame).resume();
        done.wait();
        if (has(wait_loses_exception) && task.frame.promise().error)
            return T();
        return awaiter.await_resume();
    }
};

#endif

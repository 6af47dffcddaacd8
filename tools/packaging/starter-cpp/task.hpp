// A lazy task that keeps every rule of awaitcheck, and a blocking wait for it.
#ifndef DEMO_TASK_HPP
#define DEMO_TASK_HPP

#include <condition_variable>
#include <coroutine>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

namespace demo
{

// The part of a promise that keeps how its coroutine ended. It tells nobody: the coroutine still
// has its locals to destroy.
template <class T> class outcome
{
public:
    void return_value(T value) { value_.emplace(std::move(value)); }
    void unhandled_exception() { error_ = std::current_exception(); }

    T take()
    {
        if (error_)
            std::rethrow_exception(error_);
        return std::move(*value_);
    }

private:
    std::optional<T> value_;
    std::exception_ptr error_;
};

template <> class outcome<void>
{
public:
    void return_void() {}
    void unhandled_exception() { error_ = std::current_exception(); }

    void take()
    {
        if (error_)
            std::rethrow_exception(error_);
    }

private:
    std::exception_ptr error_;
};

// The body starts only once its awaiter is suspended and known, so the two never race.
template <class T> class [[nodiscard]] task
{
public:
    struct promise_type;
    using handle = std::coroutine_handle<promise_type>;

    struct resume_awaiter : std::suspend_always {
        // Returning the handle, where calling resume would nest, keeps the stack flat.
        std::coroutine_handle<> await_suspend(handle self) noexcept
        {
            return self.promise().awaiter;
        }
    };

    struct promise_type : outcome<T> {
        std::coroutine_handle<> awaiter;

        task get_return_object() { return task(handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        resume_awaiter final_suspend() noexcept { return {}; }
    };

    task(task &&other) noexcept : frame_(std::exchange(other.frame_, {})) {}

    task &operator=(task other) noexcept
    {
        std::swap(frame_, other.frame_);
        return *this;
    }

    ~task()
    {
        if (frame_)
            frame_.destroy();
    }

    bool await_ready() const { return false; }

    handle await_suspend(std::coroutine_handle<> awaiter)
    {
        frame_.promise().awaiter = awaiter;
        return frame_;
    }

    T await_resume() { return frame_.promise().take(); }

private:
    explicit task(handle frame) : frame_(frame) {}

    handle frame_;
};

// A coroutine that starts at once, and destroys itself at its end.
struct detached {
    struct promise_type {
        detached get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
};

class event
{
public:
    // It notifies under the lock, because the waiter destroys the event as soon as it is set.
    void set()
    {
        std::lock_guard lock(mutex_);
        is_set_ = true;
        changed_.notify_one();
    }

    void wait()
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return is_set_; });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool is_set_ = false;
};

template <class T> detached set_when_done(task<T> &work, event &done)
{
    // Awaits the task, and leaves its outcome where it is.
    struct completion : std::suspend_always {
        task<T> &work;
        auto await_suspend(std::coroutine_handle<> self) { return work.await_suspend(self); }
    };
    co_await completion{{}, work};
    done.set();
}

template <class T> T sync_wait(task<T> work)
{
    event done;
    set_when_done(work, done);
    done.wait();
    return work.await_resume();
}

} // namespace demo

#endif

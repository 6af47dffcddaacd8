#include "pitfall.hpp"

struct final_awaiter : std::suspend_always {
    [[gnu::noinline]] void await_suspend(auto self) noexcept
    {
#if BROKEN
        if (self.promise().awaiter)
#else
        if (self.promise().one_has_arrived.exchange(true))
#endif
            self.promise().awaiter.resume();
    }
};

// It is eager, so it can finish on another thread while it is being awaited.
template <class T> struct task {
    struct promise_type : outcome<T> {
        std::coroutine_handle<> awaiter;
        std::atomic<bool> one_has_arrived{false};

        task get_return_object() { return {*this}; }
        std::suspend_never initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }
    };

    frame_owner<promise_type> owner;

    bool await_ready() { return false; }
    [[gnu::noinline]] bool await_suspend(std::coroutine_handle<> awaiter)
    {
#if BROKEN
        if (owner.frame.done())
            return false;
        owner.frame.promise().awaiter = awaiter;
        return true;
#else
        owner.frame.promise().awaiter = awaiter;
        return !owner.frame.promise().one_has_arrived.exchange(true);
#endif
    }
    T await_resume()
    {
        return owner.frame.promise().take();
    }
};

PITFALL(task)

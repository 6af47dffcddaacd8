#include "pitfall.hpp"

struct final_awaiter : std::suspend_always {
#if BROKEN
    void await_suspend(auto self) noexcept
    {
        self.promise().awaiter.resume();
    }
#else
    auto await_suspend(auto self) noexcept
    {
        return self.promise().awaiter;
    }
#endif
};

template <class T> struct task {
    struct promise_type : outcome<T> {
        std::coroutine_handle<> awaiter;

        task get_return_object() { return {*this}; }
        std::suspend_always initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }
    };

    frame_owner<promise_type> owner;

    bool await_ready() { return false; }
    auto await_suspend(std::coroutine_handle<> awaiter)
    {
        owner.frame.promise().awaiter = awaiter;
        return owner.frame;
    }
    T await_resume() { return owner.frame.promise().take(); }
};

PITFALL(task)

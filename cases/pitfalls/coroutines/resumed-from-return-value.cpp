#include "pitfall.hpp"

template <class T> struct task {
    struct promise_type : outcome<T> {
        std::coroutine_handle<> awaiter;

        task get_return_object() { return {*this}; }
        std::suspend_always initial_suspend() { return {}; }
        transfer_to_awaiter final_suspend() noexcept { return {}; }

        void return_value(T given)
        {
            this->value.emplace(std::move(given));
#if BROKEN
            std::exchange(awaiter, std::noop_coroutine()).resume();
#endif
        }
    };

    frame_owner<promise_type> owner;

    bool await_ready()
    {
        return false;
    }
    auto await_suspend(std::coroutine_handle<> awaiter)
    {
        owner.frame.promise().awaiter = awaiter;
        return owner.frame;
    }
    T await_resume()
    {
        return owner.frame.promise().take();
    }
};

PITFALL(task)

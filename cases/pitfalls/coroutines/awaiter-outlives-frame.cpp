#include "pitfall.hpp"

// Frees the frame as soon as the body has ended.
struct final_awaiter : std::suspend_always {
    std::coroutine_handle<> next;

    // A compiler that inlines this may keep `next` in a register, which hides the defect.
    [[gnu::noinline]] std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) noexcept
    {
#if BROKEN
        self.destroy();
        return next;
#else
        std::coroutine_handle<> kept = next;
        self.destroy();
        return kept;
#endif
    }
};

template <class T> struct task {
    struct promise_type {
        outcome<T> *result;
        std::coroutine_handle<> awaiter;

        task get_return_object() { return {*this, {}}; }
        std::suspend_always initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {{}, awaiter}; }
        void return_value(T given) { result->return_value(std::move(given)); }
        void unhandled_exception() { result->unhandled_exception(); }
    };

    frame_owner<promise_type> owner; // until it is started
    outcome<T> result;

    bool await_ready() { return false; }
    auto await_suspend(std::coroutine_handle<> awaiter)
    {
        owner.frame.promise() = {&result, awaiter};
        return std::exchange(owner.frame, {});
    }
    T await_resume() { return result.take(); }
};

PITFALL(task)

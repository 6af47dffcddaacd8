#include "pitfall.hpp"

template <class T> struct task {
    struct promise_type : outcome<T> {
        std::coroutine_handle<> awaiter;

        task get_return_object() { return task(handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        transfer_to_awaiter final_suspend() noexcept { return {}; }
    };
    using handle = std::coroutine_handle<promise_type>;

    handle frame;

    explicit task(handle given) : frame(given) {}
#if BROKEN
    task(task &&other) = default;
#else
    task(task &&other) : frame(std::exchange(other.frame, {}))
    {
    }
#endif
    ~task()
    {
        if (frame)
            frame.destroy();
    }

    bool await_ready()
    {
        return false;
    }
    handle await_suspend(std::coroutine_handle<> awaiter)
    {
        frame.promise().awaiter = awaiter;
        return frame;
    }
    T await_resume()
    {
        return frame.promise().take();
    }
};

PITFALL(task)

// An eager task for one thread, as it is often first written. It does not compile with `void` or a
// move-only result, and cannot be moved.
#include <awaitcheck/coroutine.hpp>

template <class T> struct plain {
    struct promise_type {
        T value;
        std::exception_ptr error;
        std::coroutine_handle<> awaiter = std::noop_coroutine();

        struct final_awaiter : std::suspend_always {
            auto await_suspend(auto self) noexcept { return self.promise().awaiter; }
        };

        plain get_return_object() { return plain(handle::from_promise(*this)); }
        std::suspend_never initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }
        void return_value(const T &given) { value = given; }
        void unhandled_exception() { error = std::current_exception(); }
    };
    using handle = std::coroutine_handle<promise_type>;

    handle frame;

    explicit plain(handle given) : frame(given) {}
    plain(plain &&) = delete;
    ~plain() { frame.destroy(); }

    bool await_ready() { return frame.done(); }
    void await_suspend(std::coroutine_handle<> awaiter) { frame.promise().awaiter = awaiter; }
    T await_resume()
    {
        if (frame.promise().error)
            std::rethrow_exception(frame.promise().error);
        return frame.promise().value;
    }
};

AWC_COROUTINES(plain);

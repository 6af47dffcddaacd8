// What the C++ pitfalls share. The command compiles them all at once, each in a namespace, so they
// include nothing else.
#ifndef AWC_PITFALL_HPP
#define AWC_PITFALL_HPP

#include <awaitcheck/coroutine.hpp>

#include <atomic>
#include <optional>

// The part of a promise that keeps the result or the exception.
template <class T> struct outcome {
    std::optional<T> value;
    std::exception_ptr error;

    void return_value(T given) { value.emplace(std::move(given)); }
    void unhandled_exception() { error = std::current_exception(); }

    T take()
    {
        if (error)
            std::rethrow_exception(error);
        return std::move(*value);
    }
};

// Owns a frame, and can only be moved.
template <class Promise> struct frame_owner {
    std::coroutine_handle<Promise> frame;

    frame_owner(Promise &promise) : frame(std::coroutine_handle<Promise>::from_promise(promise)) {}
    frame_owner(frame_owner &&other) : frame(std::exchange(other.frame, {})) {}

    ~frame_owner()
    {
        if (frame)
            frame.destroy();
    }
};

// Awaited from final_suspend, it goes on with the promise's `awaiter`.
struct transfer_to_awaiter : std::suspend_always {
    std::coroutine_handle<> await_suspend(auto self) noexcept { return self.promise().awaiter; }
};

#define ONLY_USUAL_RESULT(task)                                                                    \
    template <> struct awaitcheck::traits<task> {                                                  \
        template <class T> static constexpr bool carries = false;                                  \
    };

#ifdef PITFALLS_ARE_JOINED
#define PITFALL(task)
#else
#define PITFALL(task) ONLY_USUAL_RESULT(task) AWC_COROUTINES(task);
#endif

#endif

// The kit's side of a co_await: what its coroutines await, and what awaits them from outside.
#ifndef AWAITCHECK_COROUTINE_PROBES_HPP
#define AWAITCHECK_COROUTINE_PROBES_HPP

#include "outcomes.hpp"

#include <coroutine>
#include <memory>

namespace awaitcheck::detail
{

inline void resume_address(void *address)
{
    try {
        std::coroutine_handle<>::from_address(address).resume();
    } catch (...) {
        report_exception(nullptr);
    }
}

inline void leave_probe(void *call)
{
    if (awc_error *error = AWC_HOST_(probe_resume, call))
        throw_error(error);
}

// No await_suspend here is inlined: clang before 19 may keep its locals in the frame, which by then
// another thread can have destroyed.
template <class Suspended> struct probe {
    void *call;

    AWC_UNWATCHED_ bool await_ready() const { return AWC_HOST_(probe_is_ready, call); }
    AWC_UNWATCHED_ __attribute__((noinline)) Suspended
    await_suspend(std::coroutine_handle<> waiting) const
    {
        AWC_HOST_(probe_suspend, call, awc_continuation{resume_address, waiting.address()});
        if constexpr (std::is_same_v<Suspended, bool>)
            return true;
        else if constexpr (!std::is_void_v<Suspended>)
            return std::noop_coroutine();
    }
    AWC_UNWATCHED_ void await_resume() const { leave_probe(call); }
};

// What `traits::awaitable` is given: a probe as an operation with a callback.
struct operation {
    void *call;

    template <class Callback> void operator()(Callback callback) const
    {
        auto run = [](void *argument) {
            std::unique_ptr<Callback> kept(static_cast<Callback *>(argument));
            try {
                (*kept)();
            } catch (...) {
                report_exception(nullptr);
            }
        };
        AWC_HOST_(probe_suspend, call, awc_continuation{run, new Callback(std::move(callback))});
    }
};

// A coroutine of the kit's own that starts suspended, and whose frame lasts until the case ends.
struct outsider {
    struct promise_type {
        static void *operator new(size_t size) { return AWC_HOST_(allocate, size); }
        static void operator delete(void *) {}
        outsider get_return_object() { return {handle_type::from_promise(*this)}; }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
    using handle_type = std::coroutine_handle<promise_type>;
    handle_type handle;
};

struct run_continuation : std::suspend_always {
    awc_continuation continuation;
    AWC_UNWATCHED_ __attribute__((noinline)) void await_suspend(std::coroutine_handle<>) const
    {
        continuation.run(continuation.argument);
    }
};

// It is suspended again before the continuation runs, so a second resume is seen and is no crash.
AWC_UNWATCHED_ inline outsider on_each_resume(awc_continuation continuation)
{
    for (;;)
        co_await run_continuation{{}, continuation};
}

struct transfer_to_self : std::suspend_always {
    void **depth;
    __attribute__((noinline)) std::coroutine_handle<>
    await_suspend(std::coroutine_handle<> self) const
    {
        *depth = __builtin_frame_address(0);
        return self;
    }
};

inline outsider transfer_thrice(void **depths)
{
    for (int i = 0; i < 3; i++)
        co_await transfer_to_self{{}, depths + i};
}

inline bool transfer_deepens_stack()
{
    void *depths[3] = {};
    transfer_thrice(depths).handle.resume();
    return depths[1] != depths[2];
}

// A parameter of each coroutine, which so lives as long as the frame.
class frame_marker
{
public:
    explicit frame_marker(uint64_t frame) : frame_(frame) {}
    frame_marker(frame_marker &&other) noexcept : frame_(std::exchange(other.frame_, 0)) {}
    ~frame_marker()
    {
        if (frame_)
            AWC_HOST_(frame_destroyed, frame_);
    }
    uint64_t frame() const { return frame_; }

private:
    uint64_t frame_;
};

// A local of each body, which so ends between co_return and final_suspend.
struct locals_marker {
    uint64_t frame;
    ~locals_marker() { AWC_HOST_(locals_destroyed, frame); }
};

// Keeps a call from being taken for an allocator or an executor by a promise's constructor.
struct call_argument {
    void *call;
};

} // namespace awaitcheck::detail

#endif

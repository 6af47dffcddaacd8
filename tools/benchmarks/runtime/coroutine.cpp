// usage: coroutine CASE. An eager C++20 task with the guarantees of the others: it may finish on
// any thread, flows and restores a context, checks for a synchronization context and guards the
// stack. Its frames come from a thread's free list.
#include "measure.h"

#include <array>
#include <atomic>
#include <coroutine>
#include <exception>
#include <string_view>
#include <utility>

// The benchmark never sets a context or nests deeply, but the compiler must not know that.
struct Context {
    std::atomic<int> references;
};
struct Ambient {
    Context *context;
    void *sync;
    bool owns_context, flow_suppressed;
};
thread_local Ambient current;
thread_local unsigned depth;
void (*schedule)(std::coroutine_handle<>);

static Context *capture()
{
    if (!current.context || current.flow_suppressed)
        return nullptr;
    current.context->references.fetch_add(1, std::memory_order_relaxed);
    return current.context;
}

class Scope
{
    Ambient outer{current.context, current.sync, current.owns_context, current.flow_suppressed};

public:
    Scope() { current.owns_context = false; }
    ~Scope()
    {
        if (current.owns_context && current.context->references.fetch_sub(1) == 1) [[unlikely]]
            delete current.context;
        current.context = outer.context;
        current.sync = outer.sync;
        current.owns_context = outer.owns_context;
        current.flow_suppressed = outer.flow_suppressed;
    }
};

struct FreeList {
    void *first;
    int count;
};
thread_local std::array<FreeList, 64> free_lists;

class Task
{
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct promise_type {
        // Null, the waiting method, or one of the two marks below.
        std::atomic<void *> state{nullptr};
        Context *context;
        std::exception_ptr error;
        int result;

        static void *operator new(size_t size)
        {
            FreeList &list = free_lists[(size - 1) / 32];
            if (!list.first) [[unlikely]]
                return ::operator new((size + 31) / 32 * 32);
            list.count--;
            return std::exchange(list.first, *static_cast<void **>(list.first));
        }
        static void operator delete(void *frame, size_t size)
        {
            FreeList &list = free_lists[(size - 1) / 32];
            if (list.count == 128) [[unlikely]]
                return ::operator delete(frame);
            list.count++;
            *static_cast<void **>(frame) = std::exchange(list.first, frame);
        }

        struct Final : std::suspend_always {
            void await_suspend(Handle self) noexcept { self.promise().finish(self); }
        };
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        std::suspend_never initial_suspend() noexcept { return {}; }
        Final final_suspend() noexcept { return {}; }
        void return_value(int value) { result = value; }
        void unhandled_exception() { error = std::current_exception(); }
        Handle suspend(Handle self)
        {
            suspended = true;
            context = capture();
            return self;
        }

    private:
        bool suspended = false;

        // No atomic step is needed before the first suspension, or once a waiter is parked.
        void finish(Handle self)
        {
            void *waiter = state.load(std::memory_order_acquire);
            if (!suspended || (waiter && waiter != abandoned()))
                state.store(finished(), std::memory_order_release);
            else
                waiter = state.exchange(finished(), std::memory_order_acq_rel);
            if (waiter == abandoned())
                self.destroy();
            else if (waiter)
                dispatch(Handle::from_address(waiter));
        }
    };

    static void resume(Handle method)
    {
        Scope scope;
        current.context = method.promise().context;
        current.owns_context = current.context != nullptr;
        current.flow_suppressed = false;
        method.resume();
    }

    Task(Task &&other) noexcept : frame(std::exchange(other.frame, nullptr)) {}
    ~Task()
    {
        if (frame && (await_ready() || frame.promise().state.exchange(abandoned()) == finished()))
            frame.destroy();
    }

    bool await_ready() const
    {
        return frame.promise().state.load(std::memory_order_acquire) == finished();
    }
    void await_suspend(Handle waiter)
    {
        void *pending = nullptr;
        waiter.promise().suspend(waiter);
        if (current.sync ||
            !frame.promise().state.compare_exchange_strong(pending, waiter.address())) [[unlikely]]
            schedule(waiter);
    }
    int await_resume() const
    {
        if (!await_ready()) [[unlikely]]
            std::terminate();
        if (frame.promise().error) [[unlikely]]
            std::rethrow_exception(frame.promise().error);
        return frame.promise().result;
    }

private:
    Handle frame;

    explicit Task(Handle handle) : frame(handle) {}
    static void *finished() { return &schedule; }
    static void *abandoned()
    {
        static char mark;
        return &mark;
    }
    static void dispatch(Handle waiter)
    {
        if (depth >= 32 || current.sync) [[unlikely]]
            return schedule(waiter);
        depth++;
        resume(waiter);
        depth--;
    }
};

struct Gate {
    Task::Handle waiter;
};
static Gate open_gate, closed_gate;
static Gate *volatile opaque_open = &open_gate, *volatile opaque_closed = &closed_gate;

struct GateAwaiter {
    Gate *gate;

    bool await_ready() const { return gate == &open_gate; }
    void await_suspend(Task::Handle method) const
    {
        gate->waiter = method.promise().suspend(method);
    }
    void await_resume() const {}
};

using Method = Task(Gate *, int);

// A coroutine has no hook around its first step, so its caller opens the scope.
template <Method method> NOT_INLINED Task scoped(Gate *gate, int number)
{
    Scope scope;
    return method(gate, number);
}

static Task leaf(Gate *gate, int number)
{
    co_await GateAwaiter{gate};
    co_return number + OFFSET;
}

template <Method callee> static Task caller(Gate *gate, int number)
{
    co_return co_await scoped<callee>(gate, number);
}

template <Method method, bool fire> static int64_t batch()
{
    int64_t sum = 0;
    Gate *gate = fire ? opaque_closed : opaque_open;
    for (int i = 0; i < BATCH; i++) {
        Task task = scoped<method>(gate, i);
        if (fire)
            Task::resume(gate->waiter);
        sum += task.await_resume();
    }
    return sum;
}

int main(int argc, char **argv)
{
    std::string_view name = argc > 1 ? argv[1] : "";
    int64_t (*chosen)() = name == "sync"      ? batch<leaf, false>
                          : name == "suspend" ? batch<leaf, true>
                          : name == "chain"   ? batch<caller<caller<leaf>>, true>
                                              : nullptr;
    if (!chosen)
        return EXIT_FAILURE;
    start_second_thread();
    printf("%f\n", fastest_batch(chosen));
}

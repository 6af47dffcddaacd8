// Checks C++20 coroutine types. One file makes a plugin of them:
//
//     #include <acme/task.hpp>
//     #include <awaitcheck/coroutine.hpp>
//     AWC_COROUTINES(acme::task, acme::shared_task);
//
// Each is a class template whose first argument is the result type. docs/guide-cpp.md has more.
#ifndef AWAITCHECK_COROUTINE_HPP
#define AWAITCHECK_COROUTINE_HPP

#if !defined(__cpp_impl_coroutine) || !defined(__cpp_exceptions)
#error "<awaitcheck/coroutine.hpp> needs C++20 with coroutines and exceptions"
#endif

#include "coroutine/tables.hpp"

namespace awaitcheck
{

// What the kit cannot guess. Specialise it before AWC_COROUTINES, with only the members that apply.
//
//     template <> struct awaitcheck::traits<acme::task> {
//         // Blocks until the task has finished, and returns its result or throws.
//         static auto wait(auto task) { return acme::sync_wait(std::move(task)); }
//
//         // Runs a task that nobody awaits. For a type that only its own coroutines can await.
//         static void start(auto task) { acme::spawn(std::move(task)); }
//
//         // For a promise whose await_transform refuses other awaiters. Returns something that
//         // it accepts, which calls `operation(callback)` once and finishes when `callback()`
//         // is called.
//         static auto awaitable(auto operation) { return acme::from_callback(operation); }
//
//         // Runs what is ready in an event loop, without blocking. True if it ran anything.
//         static bool pump() { return acme::loop::poll() > 0; }
//
//         // Makes tasks without a coroutine. It is default-constructed, and has `task()`,
//         // `set_value(T)` or `set_value()`, and `set_exception(std::exception_ptr)`.
//         template <class T> using source = acme::completion_source<T>;
//
//         // Whether a coroutine runs on when its task is destroyed. The default is false.
//         static constexpr bool may_destroy_running = true;
//
//         // Whether a copy stands for the same coroutine. The default is true if it can be copied.
//         static constexpr bool may_await_copy = false;
//
//         // Leaves out `void`, `move_only_result` or `over_aligned_result`, with which the
//         // type does not compile. Only a plugin that you build yourself needs it.
//         template <class T> static constexpr bool carries = !std::is_void_v<T>;
//     };
template <template <class...> class Task> struct traits {
};

} // namespace awaitcheck

// Defines the plugin's entry, so a plugin has it once, and has no AWC_PLUGIN.
#define AWC_COROUTINES(...)                                                                        \
    static ::awaitcheck::detail::plugin<sizeof #__VA_ARGS__, __VA_ARGS__> awc_coroutines(          \
        #__VA_ARGS__);                                                                             \
    const awc_plugin awc_plugin_entry = {AWC_ABI_VERSION, sizeof(awc_task_type),                   \
                                         awc_coroutines.types}

#endif

// Coroutines of the user's type that follow the kit's scripts, and what can be done to their tasks.
#ifndef AWAITCHECK_COROUTINE_DRIVER_HPP
#define AWAITCHECK_COROUTINE_DRIVER_HPP

#include "fit.hpp"

namespace awaitcheck::detail
{

// Holds an object that need not be movable, or a reference.
template <class Held> struct box {
    Held held;
};

// Stands for a task that is its own awaiter, which g++ 12 would move or copy to await it.
template <class Task> struct borrowed {
    Task &task;

    bool await_ready() { return static_cast<bool>(task.await_ready()); }
    __attribute__((noinline)) auto await_suspend(auto waiting)
    {
        return task.await_suspend(waiting);
    }
    decltype(auto) await_resume() { return task.await_resume(); }
};

// Takes the result as `T value = co_await task;` would, if that compiles.
template <class Given> __attribute__((noinline)) void take_result(void *call, Given &&given)
{
    using result_type = std::remove_cvref_t<Given>;
    if constexpr (std::is_constructible_v<result_type, Given>)
        result_type(std::forward<Given>(given)).report_to(call);
    else
        given.report_to(call);
}

inline void take_void(void *call)
{
    AWC_HOST_(gave_result, call, nullptr);
}

template <class Result> __attribute__((noinline)) Result make_result(void *call)
{
    return Result(AWC_HOST_(make_value, call));
}

template <template <class...> class Template, class Traits, class Tag> struct driver {
    using type = fit<Template, Traits, Tag>;
    using task = typename type::task;
    using result_type = typename type::result_type;
    static constexpr bool is_void = std::is_void_v<result_type>;
    // Only these are awaited by a coroutine of the type, or have a large frame.
    static constexpr bool is_usual = is_void || std::is_same_v<Tag, counted_result>;

    static task &task_at(void *address) { return static_cast<box<task> *>(address)->held; }

    static decltype(auto) inner(task &it)
    {
        using operand = typename type::template inner_operand<>;
        if constexpr (std::is_same_v<awaiter_t<operand>, operand> &&
                      !has_await_transform<promise_t<task>, task>())
            return borrowed<task>{it};
        else
            return static_cast<operand>(it);
    }

    static task leaf(call_argument, frame_marker)
    {
        if constexpr (is_void)
            co_return;
        else
            co_return result_type();
    }

    template <size_t Words> static task body(call_argument argument, frame_marker marker)
    {
        void *const call = argument.call;
        const locals_marker end_of_locals{marker.frame()};
        uint64_t locals[Words] = {};
        for (;;) {
            const awc_coroutine_step step = AWC_HOST_(next_step, call, +locals);
            if (step == AWC_CO_RETURN)
                break;
            if (step == AWC_CO_THROW)
                throw_error(AWC_HOST_(make_error, call));
            try {
                if (step == AWC_CO_AWAIT_LEAF) {
                    if constexpr (is_usual) {
                        task child = leaf({}, frame_marker(0));
                        static_cast<void>(co_await inner(child));
                    }
                    continue;
                }
                if (step == AWC_CO_AWAIT_CHILD) {
                    void *const child = AWC_HOST_(awaited_call, call);
                    if constexpr (is_void) {
                        co_await inner(task_at(AWC_HOST_(task_of, child)));
                        take_void(child);
                    } else {
                        using usual = driver<Template, Traits, counted_result>;
                        take_result(child, co_await usual::inner(
                                               usual::task_at(AWC_HOST_(task_of, child))));
                    }
                } else if constexpr (type::is_adapted) {
                    if (!AWC_HOST_(probe_is_ready, call))
                        co_await Traits::awaitable(operation{call});
                    leave_probe(call);
                } else if (step == AWC_CO_AWAIT_VOID) {
                    co_await probe<void>{call};
                } else if (step == AWC_CO_AWAIT_BOOL) {
                    co_await probe<bool>{call};
                } else {
                    co_await probe<std::coroutine_handle<>>{call};
                }
            } catch (...) {
                report_exception(AWC_HOST_(awaited_call, call));
                if (AWC_HOST_(awaited, call))
                    throw;
                continue;
            }
            AWC_HOST_(awaited, call);
        }
        if constexpr (is_void) {
            AWC_HOST_(make_value, call);
            co_return;
        } else {
            co_return make_result<result_type>(call);
        }
    }

    static void *make_call(void *call, uint64_t frame, bool large)
    {
        try {
            if constexpr (is_usual) {
                if (large)
                    return new box<task>{body<AWC_CO_LARGE_LOCALS>({call}, frame_marker(frame))};
            }
            return new box<task>{body<AWC_CO_SMALL_LOCALS>({call}, frame_marker(frame))};
        } catch (...) {
            report_exception(nullptr);
            return nullptr;
        }
    }

    static void destroy(void *address) { delete static_cast<box<task> *>(address); }

    // Reports what `get` returns or throws.
    static void report(void *call, auto get)
    {
        try {
            if constexpr (is_void) {
                static_cast<void>(get());
                take_void(call);
            } else {
                take_result(call, get());
            }
        } catch (...) {
            report_exception(call);
        }
    }

    // A co_await from outside, one member at a time.
    template <class Operand> struct outer {
        using awaiter = awaiter_t<Operand>;

        static awaiter &awaiter_at(void *address)
        {
            return static_cast<box<awaiter> *>(address)->held;
        }

        static void *get_awaiter(void *address)
        {
            try {
                return new box<awaiter>{detail::awaiter_of(static_cast<Operand>(task_at(address)))};
            } catch (...) {
                report_exception(nullptr);
                return nullptr;
            }
        }

        static bool await_ready(void *address)
        {
            try {
                return static_cast<bool>(awaiter_at(address).await_ready());
            } catch (...) {
                report_exception(nullptr);
                return false;
            }
        }

        static void await_suspend(void *address, awc_continuation continuation)
        {
            using suspended = suspend_t<awaiter, outsider::promise_type>;
            const outsider::handle_type waiting = on_each_resume(continuation).handle;
            try {
                if constexpr (std::is_void_v<suspended>)
                    awaiter_at(address).await_suspend(waiting);
                else if constexpr (is_handle<suspended>)
                    awaiter_at(address).await_suspend(waiting).resume();
                else if (!awaiter_at(address).await_suspend(waiting))
                    waiting.resume();
            } catch (...) {
                report_exception(nullptr);
            }
        }

        static void await_resume(void *address, void *call)
        {
            report(call,
                   [address]() -> decltype(auto) { return awaiter_at(address).await_resume(); });
        }

        static void destroy_awaiter(void *address) { delete static_cast<box<awaiter> *>(address); }
    };

    // Awaits a task in a coroutine of its own type, which the traits can start.
    using relay_task = std::conditional_t<is_void, task, Template<counted_result>>;
    static relay_task relay(call_argument argument, call_argument awaited, awc_continuation then)
    {
        try {
            if constexpr (is_void) {
                co_await inner(task_at(awaited.call));
                take_void(argument.call);
            } else {
                take_result(argument.call, co_await inner(task_at(awaited.call)));
            }
        } catch (...) {
            report_exception(argument.call);
        }
        then.run(then.argument);
        if constexpr (is_void)
            co_return;
        else
            co_return counted_result();
    }

    static constexpr awc_coroutine_variant variant()
    {
        awc_coroutine_variant made{};
        made.call = make_call;
        made.destroy = destroy;
        if constexpr (type::is_started) {
            made.start = [](void *address, void *call, awc_continuation then) {
                try {
                    Traits::start(relay({call}, {address}, then));
                } catch (...) {
                    report_exception(nullptr);
                }
            };
        } else {
            using members = outer<typename type::template outer_operand<>>;
            made.get_awaiter = members::get_awaiter;
            made.await_ready = members::await_ready;
            made.await_suspend = members::await_suspend;
            made.await_resume = members::await_resume;
            made.destroy_awaiter = members::destroy_awaiter;
        }
        return made;
    }

    static constexpr bool copies_are_awaited()
    {
        if constexpr (requires { Traits::may_await_copy; })
            return Traits::may_await_copy;
        else
            return std::is_copy_constructible_v<task>;
    }

    static constexpr void add_moves(awc_coroutine_type &table)
    {
        if constexpr (std::is_move_constructible_v<task>)
            table.move = [](void *from) -> void * {
                return new box<task>{task(std::move(task_at(from)))};
            };
        if constexpr (std::is_move_assignable_v<task>)
            table.move_assign = [](void *to, void *from) {
                task_at(to) = std::move(task_at(from));
            };
        if constexpr (copies_are_awaited())
            table.copy = [](void *from) -> void * {
                return new box<task>{task(std::as_const(task_at(from)))};
            };
        if constexpr (copies_are_awaited() && std::is_copy_assignable_v<task>)
            table.copy_assign = [](void *to, void *from) {
                task_at(to) = std::as_const(task_at(from));
            };
    }

    template <class Source> static constexpr void add_source(awc_coroutine_type &table)
    {
        table.make_source = [](void **made) -> void * {
            auto *source = new box<Source>{};
            *made = new box<task>{source->held.task()};
            return source;
        };
        table.finish_source = [](void *address, const awc_value *value, awc_error *error) {
            std::unique_ptr<box<Source>> source(static_cast<box<Source> *>(address));
            try {
                if (error)
                    source->held.set_exception(capture_error(error));
                else if constexpr (is_void)
                    source->held.set_value();
                else
                    source->held.set_value(result_type(*value));
            } catch (...) {
                report_exception(nullptr);
            }
        };
    }

    static constexpr bool may_transfer()
    {
        using promise = promise_t<task>;
        if constexpr (type::is_started || has_await_transform<promise, task>())
            return true;
        else
            return is_handle<suspend_t<awaiter_t<final_t<promise>>, promise>> ||
                   is_handle<
                       suspend_t<awaiter_t<typename type::template inner_operand<>>, promise>>;
    }

    static constexpr void add_options(awc_coroutine_type &table)
    {
        add_moves(table);
        if constexpr (type::can_wait)
            table.wait = [](void *address, void *call) {
                // What `wait` returns may refer into the task, which so has to outlive it.
                report(call, [address]() -> decltype(auto) {
                    return Traits::wait(std::move(task_at(address)));
                });
            };
        if constexpr (requires { typename Traits::template source<result_type>; })
            add_source<typename Traits::template source<result_type>>(table);
        if constexpr (requires { Traits::may_destroy_running; })
            table.may_destroy_running = Traits::may_destroy_running;
        table.awaits_any_awaiter = !type::is_adapted;
        table.lacks_tail_calls = [] { return may_transfer() && transfer_deepens_stack(); };
    }
};

} // namespace awaitcheck::detail

#endif

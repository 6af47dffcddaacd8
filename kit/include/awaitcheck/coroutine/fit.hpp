// Finds out what a task type offers, and names the member that keeps it from being driven.
#ifndef AWAITCHECK_COROUTINE_FIT_HPP
#define AWAITCHECK_COROUTINE_FIT_HPP

#include "probes.hpp"

namespace awaitcheck::detail
{

template <class Operand> decltype(auto) awaiter_of(Operand &&operand)
{
    if constexpr (requires { std::forward<Operand>(operand).operator co_await(); })
        return std::forward<Operand>(operand).operator co_await();
    else if constexpr (requires { operator co_await(std::forward<Operand>(operand)); })
        return operator co_await(std::forward<Operand>(operand));
    else
        return std::forward<Operand>(operand);
}

template <class Operand> using awaiter_t = decltype(detail::awaiter_of(std::declval<Operand>()));

template <class Awaiter, class Promise>
using suspend_t = decltype(std::declval<Awaiter &>().await_suspend(
    std::declval<std::coroutine_handle<Promise>>()));

template <class Type> inline constexpr bool is_handle = false;
template <class Promise> inline constexpr bool is_handle<std::coroutine_handle<Promise>> = true;

// Null if a coroutine with this promise can await the operand, once it has been transformed.
template <class Operand, class Promise> constexpr const char *awaiter_fault()
{
    using awaiter = awaiter_t<Operand>;
    if constexpr (!requires(awaiter & it) { it.await_ready(); })
        return "Neither the task nor what its `operator co_await` returns has a public "
               "`await_ready()`.";
    else if constexpr (!requires(awaiter & it) { static_cast<bool>(it.await_ready()); })
        return "The awaiter's `await_ready` does not return a bool.";
    else if constexpr (!requires(awaiter & it) { it.await_resume(); })
        return "The awaiter has no public `await_resume()`.";
    else if constexpr (!requires { typename suspend_t<awaiter, Promise>; })
        return "The awaiter has no public `await_suspend` that takes the awaiting coroutine's "
               "handle.";
    else if constexpr (!std::is_void_v<suspend_t<awaiter, Promise>> &&
                       !std::is_same_v<suspend_t<awaiter, Promise>, bool> &&
                       !is_handle<suspend_t<awaiter, Promise>>)
        return "The awaiter's `await_suspend` returns neither void, nor bool, nor a handle.";
    else
        return nullptr;
}

template <class Operand, class Promise>
concept awaitable_in = !std::is_void_v<Operand> && !awaiter_fault<Operand, Promise>();

template <class Task>
using promise_t = typename std::coroutine_traits<Task, call_argument, frame_marker>::promise_type;

template <class Promise> using final_t = decltype(std::declval<Promise &>().final_suspend());

template <class Promise>
concept ends_without_throwing = requires(Promise &promise, awaiter_t<final_t<Promise>> &awaiter,
                                         std::coroutine_handle<Promise> handle)
{
    requires noexcept(promise.final_suspend());
    requires noexcept(awaiter.await_ready());
    requires noexcept(awaiter.await_suspend(handle));
    requires noexcept(awaiter.await_resume());
};

template <class Promise, class Result>
concept takes_result = (std::is_void_v<Result> &&
                        requires(Promise & promise) { promise.return_void(); }) ||
                       requires(Promise &promise, Result &&result)
{
    promise.return_value(std::move(result));
};

template <class Task, class Promise, class Result> constexpr const char *promise_member_fault()
{
    if constexpr (!std::is_default_constructible_v<Promise> &&
                  !std::is_constructible_v<Promise, call_argument &, frame_marker &>)
        return "The promise has no public default constructor.";
    else if constexpr (!requires(Promise & it) { it.get_return_object(); })
        return "The promise has no public `get_return_object()`.";
    else if constexpr (!requires(Promise & it) { static_cast<Task>(it.get_return_object()); })
        return "What the promise's `get_return_object` returns does not convert to the task.";
    else if constexpr (!requires(Promise & it) {
                           requires awaitable_in<decltype(it.initial_suspend()), Promise>;
                       })
        return "The promise has no public `initial_suspend()` that returns an awaitable.";
    else if constexpr (!requires { requires awaitable_in<final_t<Promise>, Promise>; })
        return "The promise has no public `final_suspend()` that returns an awaitable.";
    else if constexpr (!ends_without_throwing<Promise>)
        return "The promise's `final_suspend`, or a member of its awaiter, is not `noexcept`.";
    else if constexpr (!requires(Promise & it) { it.unhandled_exception(); })
        return "The promise has no public `unhandled_exception()`.";
    else if constexpr (!takes_result<Promise, Result> && std::is_void_v<Result>)
        return "The promise has no public `return_void()`.";
    else if constexpr (!takes_result<Promise, Result>)
        return "The promise has no public `return_value` that takes the result.";
    else if constexpr (!std::is_void_v<Result> && takes_result<Promise, void>)
        return "The promise has both `return_value` and `return_void`.";
    else
        return nullptr;
}

// A name is ambiguous in `probed<Class>` if the class declares it too, whatever it takes.
struct known_names {
    int await_transform, wait, start, awaitable, pump;
};
template <class Class> struct probed : Class, known_names {
};

template <class Promise, class Operand>
concept transforms = requires(Promise &promise)
{
    promise.await_transform(std::declval<Operand>());
};

template <class Promise>
concept declares_await_transform = !requires
{
    &probed<Promise>::await_transform;
};

template <class Promise, class Task> constexpr bool has_await_transform()
{
    if constexpr (std::is_final_v<Promise>)
        return transforms<Promise, Task> || transforms<Promise, probe<void>>;
    else
        return declares_await_transform<Promise>;
}

// As awaiter_fault, for a co_await in a coroutine that returns a Task.
template <class Operand, class Task> constexpr const char *fault_inside()
{
    using promise = promise_t<Task>;
    if constexpr (!has_await_transform<promise, Task>())
        return awaiter_fault<Operand, promise>();
    else if constexpr (transforms<promise, Operand>)
        return awaiter_fault<decltype(std::declval<promise &>().await_transform(
                                 std::declval<Operand>())),
                             promise>();
    else
        return "The promise's `await_transform` does not accept the type's own task.";
}

template <class Operand, class Result>
concept resumes_with = std::is_void_v<Result> || requires(awaiter_t<Operand> &awaiter)
{
    requires std::is_same_v<std::remove_cvref_t<decltype(awaiter.await_resume())>, Result>;
};

// `Tag` is a result type, or void_result.
template <template <class...> class Template, class Traits, class Tag> struct fit {
    using result_type = std::conditional_t<std::is_same_v<Tag, void_result>, void, Tag>;
    using task = Template<result_type>;

    static constexpr bool is_started = requires(task && it) { Traits::start(std::move(it)); };
    static constexpr bool can_wait = requires(task && it) { Traits::wait(std::move(it)); };
    static constexpr bool is_adapted = requires { Traits::awaitable(operation{}); };

    static constexpr const char *promise_fault()
    {
        if constexpr (requires { typename promise_t<task>; })
            return promise_member_fault<task, promise_t<task>, result_type>();
        else
            return "The type has no public `promise_type`, and `std::coroutine_traits` gives none.";
    }

    static constexpr const char *task_fault()
    {
        if constexpr (promise_fault() != nullptr)
            return nullptr;
        // The usual operand comes first: an await_transform may not survive being asked about
        // another.
        else if constexpr (fault_inside<task &&, task>() == nullptr)
            return nullptr;
        else if constexpr (fault_inside<task &, task>() == nullptr)
            return nullptr;
        else
            return fault_inside<task &&, task>();
    }

    // A member that cannot be called would be passed over, and its rules with it.
    static constexpr const char *traits_fault()
    {
        using names = probed<Traits>;
        if constexpr (!requires { &names::wait; } && !can_wait)
            return "the `wait` of its traits is not a public static function that takes the task";
        else if constexpr (!requires { &names::start; } && !is_started)
            return "the `start` of its traits is not a public static function that takes the task";
        else if constexpr (!requires { &names::awaitable; } && !is_adapted)
            return "the `awaitable` of its traits is not a public static function of one argument";
        else if constexpr (
            !requires { &names::pump; } && !requires { bool(Traits::pump()); })
            return "the `pump` of its traits is not a public static function that returns a bool";
        else
            return nullptr;
    }

    static constexpr const char *obstacle()
    {
        if constexpr (promise_fault() != nullptr || task_fault() != nullptr)
            return nullptr;
        else if constexpr (!is_adapted && fault_inside<probe<void>, task>() != nullptr)
            return "its `await_transform` refuses other awaiters, so its traits need `awaitable`";
        else if constexpr (is_started)
            return nullptr;
        else if constexpr (!awaitable_in<outer_operand<>, outsider::promise_type>)
            return "only its own coroutines can await it, so its traits need `start`";
        else if constexpr (!resumes_with<outer_operand<>, result_type>)
            return "its `await_resume` does not return the result type";
        else
            return nullptr;
    }

    static constexpr bool fits() { return !promise_fault() && !task_fault() && !obstacle(); }

    // The two overloads of `operator co_await` are different code. So a coroutine of the type
    // awaits an rvalue if it can, and an outsider an lvalue, unless that might copy a move-only
    // result.
    template <class It = task>
    using inner_operand = std::conditional_t<fault_inside<It &&, It>() == nullptr, It &&, It &>;
    template <class It = task>
    using outer_operand = std::conditional_t<std::is_same_v<Tag, move_only_result>
                                                 ? !awaitable_in<It &&, outsider::promise_type>
                                                 : awaitable_in<It &, outsider::promise_type>,
                                             It &, It &&>;
};

} // namespace awaitcheck::detail

#endif

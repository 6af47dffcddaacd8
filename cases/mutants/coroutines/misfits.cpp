// Types that cannot be driven as they are. None may cost a compiler error.
#include <awaitcheck/coroutine.hpp>

struct whole_promise {
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(awaitcheck::counted_result) {}
    void unhandled_exception() {}
};

struct whole_awaiter : std::suspend_always {
    awaitcheck::counted_result await_resume() { return {}; }
};

#define TASK(name, awaiter_members, promise_members)                                               \
    template <class T> struct name : whole_awaiter {                                               \
        struct promise_type : whole_promise {                                                      \
            name get_return_object() { return {}; }                                                \
            promise_members;                                                                       \
        };                                                                                         \
        awaiter_members;                                                                           \
    }

template <class T> struct no_promise : whole_awaiter {
};
template <class T> struct no_return_object : whole_awaiter {
    using promise_type = whole_promise;
};
TASK(promise_takes_argument, , promise_type(int));
TASK(initial_is_void, , void initial_suspend());
TASK(final_may_throw, , std::suspend_always final_suspend());
TASK(private_unhandled_exception, , private : void unhandled_exception());
TASK(returns_only_int, , void return_value(int));
TASK(returns_both_ways, , void return_void());
TASK(no_await_ready, bool await_ready() = delete, );
TASK(suspend_returns_int, int await_suspend(std::coroutine_handle<>), );
TASK(no_await_resume, void await_resume(int), );
TASK(refuses_own_task, , std::suspend_never await_transform(int));
TASK(refuses_other_awaiters, , whole_awaiter await_transform(refuses_other_awaiters &&));
TASK(only_awaited_by_itself, void await_suspend(std::coroutine_handle<promise_type>), );
TASK(resumes_with_other_type, int await_resume(), );
TASK(wait_is_not_static, , );

template <> struct awaitcheck::traits<wait_is_not_static> {
    void wait(auto task);
    template <class T> static constexpr bool carries = false;
};

AWC_COROUTINES(wait_is_not_static, no_promise, no_return_object, promise_takes_argument,
               initial_is_void, final_may_throw, private_unhandled_exception, returns_only_int,
               returns_both_ways, no_await_ready, suspend_returns_int, no_await_resume,
               refuses_own_task, refuses_other_awaiters, only_awaited_by_itself,
               resumes_with_other_type);

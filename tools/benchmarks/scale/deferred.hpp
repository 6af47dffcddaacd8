// A lazy task with its outcome in a variant. The benchmark numbers the namespace of each copy.
#include <coroutine>
#include <exception>
#include <memory>
#include <variant>

namespace sample
{

template <class T> class deferred
{
public:
    struct promise_type {
        std::variant<std::monostate, T, std::exception_ptr> outcome;
        std::coroutine_handle<> caller;

        struct hand_back : std::suspend_always {
            auto await_suspend(auto self) noexcept { return self.promise().caller; }
        };

        deferred get_return_object() { return deferred(this); }
        std::suspend_always initial_suspend() { return {}; }
        hand_back final_suspend() noexcept { return {}; }
        void return_value(T value) { outcome.template emplace<1>(std::move(value)); }
        void unhandled_exception() { outcome.template emplace<2>(std::current_exception()); }
    };

    bool await_ready() const { return handle::from_promise(*promise).done(); }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller)
    {
        promise->caller = caller;
        return handle::from_promise(*promise);
    }
    T await_resume()
    {
        if (promise->outcome.index() == 2)
            std::rethrow_exception(std::get<2>(promise->outcome));
        return std::move(std::get<1>(promise->outcome));
    }

private:
    using handle = std::coroutine_handle<promise_type>;
    struct destroy {
        void operator()(promise_type *frame) const { handle::from_promise(*frame).destroy(); }
    };
    std::unique_ptr<promise_type, destroy> promise;

    explicit deferred(promise_type *frame) : promise(frame) {}
};

} // namespace sample

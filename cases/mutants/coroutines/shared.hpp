// A lazy task that can be copied, and awaited through each copy. Its promise has an
// await_transform, and it says that it has finished only in await_suspend.
#ifndef AWC_MUTANTS_COROUTINES_SHARED_HPP
#define AWC_MUTANTS_COROUTINES_SHARED_HPP

#include "storage.hpp"

#include <atomic>

struct waiter {
    std::coroutine_handle<> frame;
    waiter *next = nullptr;
};

inline waiter no_more_waiters;

template <class Awaiter>
concept may_refuse_to_suspend =
    std::is_same_v<decltype(std::declval<Awaiter>().await_suspend({})), bool>;

template <class T> struct shared {
    struct promise_type;
    using handle = std::coroutine_handle<promise_type>;

    struct final_awaiter : std::suspend_always {
        __attribute__((noinline)) void await_suspend(handle self) noexcept
        {
            for (waiter *first = self.promise().waiters.exchange(&no_more_waiters); first;) {
                waiter *next = first->next;
                first->frame.resume();
                first = has(follows_link_after_resume) ? first->next : next;
            }
        }
    };

    struct promise_type : returning<promise_type, T> {
        std::atomic<int> copies{1};
        std::atomic<bool> has_started{false};
        std::atomic<waiter *> waiters{nullptr};
        bool has_awaited_task = false;

        shared get_return_object() { return shared(handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        final_awaiter final_suspend() noexcept { return {}; }
        void returned() {}

        template <class Operand> Operand &&await_transform(Operand &&operand)
        {
            if (has(remembers_last_awaiter) && has_awaited_task && may_refuse_to_suspend<Operand>)
                throw std::exception();
            has_awaited_task = std::is_same_v<Operand, shared>;
            return std::forward<Operand>(operand);
        }

        bool takes_start()
        {
            if (!has(starts_twice))
                return !has_started.exchange(true);
            return !has_started && (has_started = true);
        }
    };

    struct awaiter : std::suspend_always {
        handle frame;
        waiter link;

        __attribute__((noinline)) bool await_suspend(std::coroutine_handle<> awaiting)
        {
            promise_type &promise = frame.promise();
            if (promise.takes_start())
                frame.resume();
            link = {awaiting, promise.waiters.load()};
            for (waiter *first = link.next; first != &no_more_waiters; link.next = first) {
                if (promise.waiters.compare_exchange_strong(first, &link) ||
                    (has(pushes_without_retry) && first != &no_more_waiters))
                    return true;
            }
            return false;
        }

        const T &await_resume() { return frame.promise().get(); }
    };

    handle frame;

    explicit shared(handle given) : frame(given) {}
    shared(const shared &other) : frame(other.retained()) {}
    ~shared() { release(); }

    shared &operator=(const shared &other)
    {
        if (has(releases_before_retaining))
            release();
        handle kept = other.retained();
        if (!has(releases_before_retaining))
            release();
        frame = kept;
        return *this;
    }

    handle retained() const
    {
        frame.promise().copies++;
        return frame;
    }

    void release()
    {
        std::atomic<int> &copies = frame.promise().copies;
        int left = --copies;
        if ((has(counts_in_two_steps) ? copies.load() : left) == 0)
            frame.destroy();
    }

    awaiter operator co_await() const { return {{}, frame, {}}; }
};

template <> struct awaitcheck::traits<shared> {
    template <class T> static constexpr bool carries = false;
};

#endif

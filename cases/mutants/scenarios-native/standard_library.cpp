/* Scenarios in C++, on the standard library's threads. */
#include "pairs.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <thread>

namespace
{

template <typename First, typename Second> void race(First first, Second second)
{
    std::thread other(second);
    first();
    other.join();
}

PAIR(notifies_before_storing)
{
    std::atomic<int> ready{0};
    race([&] { ready.wait(0); },
         [&] {
             if (is_fixed)
                 ready = 1;
             ready.notify_one();
             ready = 1;
         });
}

PAIR(waits_without_predicate)
{
    std::mutex mutex;
    std::condition_variable changed;
    bool ready = false;
    race(
        [&] {
            std::unique_lock lock(mutex);
            if (!ready)
                changed.wait(lock);
            if (is_fixed)
                changed.wait(lock, [&] { return ready; });
            assert(ready);
        },
        [&] {
            std::lock_guard lock(mutex);
            ready = true;
            changed.notify_one();
        });
}

std::atomic<int> constructions;

struct service {
    int number = ++constructions;
};

int service_number()
{
    static std::atomic<service *> lazy;
    if (is_fixed) {
        static service made;
        return made.number;
    }
    if (!lazy)
        lazy = new service;
    return lazy.load()->number;
}

PAIR(constructs_twice)
{
    race(service_number, service_number);
    assert(constructions == 1);
}

PAIR(completes_twice)
{
    std::promise<int> promise;
    std::atomic<bool> taken{false};
    auto complete = [&] {
        if (is_fixed ? !taken.exchange(true) : !taken) {
            taken = true;
            promise.set_value(1);
        }
    };
    race(complete, complete);
    assert(promise.get_future().get() == 1);
}

PAIR(throws_in_some_orders)
{
    std::atomic<bool> open{false};
    std::thread opener([&] { open = true; });
    bool was_open = is_fixed || open;
    opener.join();
    if (!was_open)
        throw std::runtime_error("not open yet");
}

/* These are all correct. */

AWC_SCENARIO(exceptions_belong_to_their_thread)
{
    std::atomic<int> step{0};
    auto fail = [&](int code) {
        try {
            throw code;
        } catch (int) {
            step++;
            try {
                throw;
            } catch (int again) {
                assert(again == code);
            }
        }
    };
    race([&] { fail(1); }, [&] { fail(2); });
}

AWC_SCENARIO(an_exception_crosses_threads)
{
    std::promise<void> promise;
    std::future<void> future = promise.get_future();
    race(
        [&] {
            try {
                future.get();
                assert(false);
            } catch (const std::runtime_error &error) {
                assert(error.what()[0] == 'n');
            }
        },
        [moved = std::make_shared<std::promise<void>>(std::move(promise))] {
            moved->set_exception(std::make_exception_ptr(std::runtime_error("no")));
        });
}

AWC_SCENARIO(call_once_is_tried_again)
{
    std::once_flag once;
    int tries = 0;
    auto attempt = [&] {
        try {
            std::call_once(once, [&] {
                if (++tries == 1)
                    throw 1;
            });
            assert(tries == 2);
        } catch (int) {
        }
    };
    race(attempt, attempt);
}

struct farewell {
    std::shared_ptr<int> kept = std::make_shared<int>(1);
    ~farewell() { constructions -= *kept; }
};

AWC_SCENARIO(thread_locals_are_destroyed)
{
    auto visit = [] {
        thread_local farewell own;
        std::this_thread::sleep_for(std::chrono::hours(1));
    };
    std::thread(visit).join();
    assert(constructions == -1);
}

} // namespace

#include "task.hpp"

#include <awaitcheck/coroutine.hpp>

// Optional: what the kit cannot guess. coroutine.hpp lists the other members.
template <> struct awaitcheck::traits<demo::task> {
    static auto wait(auto task) { return demo::sync_wait(std::move(task)); }
};

AWC_COROUTINES(demo::task);

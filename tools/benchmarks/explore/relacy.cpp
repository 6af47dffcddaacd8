/* The programs as Relacy's tests. It prints each one's name, result and number of schedules, and
 * with an argument also the time of a search. */
#include "measure.h"

#include <relacy/relacy.hpp>

#define ATOMIC rl::atomic<int>
#define PLAIN rl::var<int>
#define MUTEX rl::mutex
#define RELAXED rl::mo_relaxed
#define ACQUIRE rl::mo_acquire
#define RELEASE rl::mo_release
#define ACQ_REL rl::mo_acq_rel
#define VALUE(plain) (plain)($)
#define LOAD(atomic, order) (atomic)($).load(order)
#define STORE(atomic, value, order) (atomic)($).store(value, order)
#define EXCHANGE(atomic, value, order) (atomic)($).exchange(value, order)
#define FETCH_ADD(atomic, value, order) (atomic)($).fetch_add(value, order)
#define FETCH_OR(atomic, value, order) (atomic)($).fetch_or(value, order)
#define COMPARE_EXCHANGE(atomic, expected, value, order, failure)                                  \
    (atomic)($).compare_exchange_strong(expected, value, order, failure)
#define LOCK(mutex) (mutex).lock($)
#define UNLOCK(mutex) (mutex).unlock($)
#define CHECK RL_ASSERT
#include "programs/all.h"

#define SUITE(name, threads, size)                                                                 \
    struct name##_suite : rl::test_suite<name##_suite, threads> {                                  \
        name state;                                                                                \
        void before() { name##_before(&state, size); }                                             \
        void thread(unsigned index) { name##_thread(&state, (int)index, size); }                   \
        void after() { name##_after(&state, size); }                                               \
    };
EACH_PROGRAM(SUITE)

/* The full search is the only complete one. rl::simulate would compile the other two as well. */
template <typename suite> static void search(void *parameters)
{
    rl::ostringstream state;
    rl::run_test<suite, rl::full_search_scheduler<suite::params::thread_count>>(
        *static_cast<rl::test_params *>(parameters), state, false);
}

static void report(const char *name, void (*search)(void *), bool is_timed)
{
    std::ostream nowhere(nullptr);
    rl::test_params parameters;
    parameters.search_type = rl::sched_full;
    parameters.output_stream = parameters.progress_stream = &nowhere;
    double nanoseconds = is_timed ? least_nanoseconds(search, &parameters) : 0;
    if (!is_timed)
        search(&parameters);
    printf("{\"name\": \"%s\", \"result\": \"%s\", \"schedules\": %llu, \"ns\": %.0f}\n", name,
           rl::test_result_str(parameters.test_result),
           (unsigned long long)parameters.stop_iteration, nanoseconds);
}

int main(int argc, char **)
{
#define REPORT(name, threads, size) report(#name, search<name##_suite>, argc > 1);
    EACH_PROGRAM(REPORT)
}

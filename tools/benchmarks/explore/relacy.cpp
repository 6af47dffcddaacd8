#include "measure.h"

#include <relacy/relacy.hpp>

#define ATOMIC rl::atomic<int>
#define PLAIN rl::var<int>
#define MUTEX rl::mutex
#define VALUE(plain) (plain)($)
#define LOAD(atomic, order) (atomic)($).load(rl::mo_##order)
#define STORE(atomic, value, order) (atomic)($).store(value, rl::mo_##order)
#define EXCHANGE(atomic, value, order) (atomic)($).exchange(value, rl::mo_##order)
#define COMPARE_EXCHANGE(atomic, expected, value, order, failure)                                  \
    (atomic)($).compare_exchange_strong(expected, value, rl::mo_##order, rl::mo_##failure)
#define LOCK(mutex) (mutex).lock($)
#define UNLOCK(mutex) (mutex).unlock($)
#include "scenario.h"

template <int threads> struct suite : rl::test_suite<suite<threads>, threads> {
    task tasks[MAX_TASKS];

    void before()
    {
        for (int i = 0; i < task_count; i++)
            task_init(&tasks[i]);
    }

    void thread(unsigned index) { run_thread(tasks, task_count, (int)index, threads, locks); }

    void after()
    {
        for (int i = 0; i < task_count; i++)
            RL_ASSERT(ran_once(&tasks[i]));
    }
};

static unsigned long exhaust(void)
{
    static std::ostream nowhere(nullptr);
    rl::test_params parameters;
    parameters.search_type = rl::sched_full;
    parameters.output_stream = parameters.progress_stream = &nowhere;
    bool held =
        thread_count == 2 ? rl::simulate<suite<2>>(parameters) : rl::simulate<suite<3>>(parameters);
    return held ? parameters.stop_iteration : 0;
}

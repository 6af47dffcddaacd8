#include <awaitcheck/scenario.h>

#include <atomic>
#include <thread>

AWC_SCENARIO(both_increments_count)
{
    std::atomic<int> count{0};
    std::thread other([&] { count++; });
    count++;
    other.join();
    assert(count == 2);
}

// Every macro of awrt.h, used from C++ against the library that C compiled.
#include <awrt/awrt.h>

#include <cstdio>

#define DOUBLING(macro, type)                                                                      \
    macro(type, int, AWRT_PLAIN) AWC_ASYNC(type, type##_double, AWC_PARAMS((int, number)),         \
                                           AWC_AWAITS(awrt_task, awrt_yield), AWC_NO_LOCALS)       \
    {                                                                                              \
        AWRT_THROW_IF_CANCELLED(nullptr);                                                          \
        AWC_AWAIT(awrt_task, awrt_delay(1, nullptr), nullptr);                                     \
        AWC_AWAIT(awrt_yield, awrt_yield_now(), nullptr);                                          \
        AWC_RETURN(2 * self->number);                                                              \
    }                                                                                              \
    AWC_END_ASYNC                                                                                  \
    static int type##_doubled(int number)                                                          \
    {                                                                                              \
        awc_error_release(type##_wait(type##_double(number), &number));                            \
        return number;                                                                             \
    }

DOUBLING(AWRT_TASK, task)
DOUBLING(AWRT_FRAMEWORK_TASK, framework)
DOUBLING(AWRT_VALUE_TASK, value)
DOUBLING(AWRT_POOLED_TASK, pooled)
DOUBLING(AWRT_STORED_TASK, stored)
AWRT_SOURCE(task)

int main()
{
    AWRT_STORAGE(room, stored_double);
    awrt_storage_offer(&room.head);
    std::printf("%d %d %d %d %d\n", task_doubled(1), framework_doubled(2), value_doubled(3),
                pooled_doubled(4), stored_doubled(5));
    awrt_shutdown();
}

/* How both sides are timed. */
#include <time.h>

static double processor_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The least processor time of one call, of as many as fit in 150 ms. */
static double least_nanoseconds(void (*search)(void *), void *argument)
{
    const double allowance = 1.5e8;
    double least = 0;
    for (double total = 0; total < allowance;) {
        double began = processor_nanoseconds();
        search(argument);
        double took = processor_nanoseconds() - began;
        least = total == 0 || took < least ? took : least;
        total += took;
    }
    return least;
}

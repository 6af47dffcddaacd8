#include "worker/processor.h"

#include <criterion/criterion.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

static cpu_set_t affinity(void)
{
    cpu_set_t set;
    cr_assert_eq(sched_getaffinity(0, sizeof set, &set), 0);
    return set;
}

Test(processor, a_claim_stays_within_the_users_mask)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);

    awc_claim_processor();

    cpu_set_t claimed = affinity();
    cr_assert(CPU_EQUAL(&claimed, &one));
}

Test(processor, two_workers_never_claim_the_same_and_a_release_restores_the_mask)
{
    cpu_set_t allowed = affinity();
    int channel[2];
    cr_assert_eq(pipe(channel), 0);
    pid_t child = fork();
    if (child == 0) {
        cpu_set_t taken, second;
        close(channel[1]);
        if (read(channel[0], &taken, sizeof taken) != sizeof taken)
            _exit(2);
        awc_claim_processor();
        sched_getaffinity(0, sizeof second, &second);
        _exit(CPU_EQUAL(&taken, &second));
    }
    awc_claim_processor();
    cpu_set_t first = affinity();
    if (CPU_COUNT(&allowed) == 1) {
        cr_assert(CPU_EQUAL(&first, &allowed));
        return;
    }
    if (CPU_EQUAL(&first, &allowed))
        cr_skip_test("other workers have all the processors");

    cr_assert_eq(write(channel[1], &first, sizeof first), sizeof first);
    int status = -1;
    waitpid(child, &status, 0);
    awc_release_processor();

    cpu_set_t released = affinity();
    cr_expect_eq(CPU_COUNT(&first), 1);
    cr_expect_eq(status, 0);
    cr_expect(CPU_EQUAL(&released, &allowed));
}

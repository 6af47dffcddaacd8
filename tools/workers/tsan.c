/* Explores the races of a plugin under ThreadSanitizer. It is linked with that runtime, but not
 * instrumented itself. */
#include "hosts/native/worker/checkers/runners.h"
#include "worker/serve.h"

int main(int argc, char **argv)
{
    static const awc_worker_program program = {
        .load = awc_load_for_tsan,
        AWC_LINKED_CASES,
        .runners[AWC_CHECKER_TSAN] = awc_run_tsan,
    };
    return awc_serve(&program, argc, argv);
}

/* Explores the races of a plugin. Under Valgrind, it is that checker's worker too. */
#include "hosts/native/worker/checkers/runners.h"
#include "worker/serve.h"

int main(int argc, char **argv)
{
    static const awc_worker_program program = {
        .load = awc_load_for_checkers,
        AWC_LINKED_CASES,
        .runners = {[AWC_CHECKER_RULES] = awc_explore_sequential_case,
                    [AWC_CHECKER_EXPLORE] = awc_run_explorer,
                    [AWC_CHECKER_VALGRIND] = awc_run_memcheck},
    };
    return awc_serve(&program, argc, argv);
}

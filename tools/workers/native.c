/* Runs the cases on a plugin, on real threads. */
#include "hosts/native/worker/native.h"
#include "hosts/native/worker/heap.h"
#include "worker/serve.h"

int main(int argc, char **argv)
{
    if (awc_heap_is_counting())
        awc_native_count_allocations(awc_heap_allocated_bytes, awc_heap_live_bytes);
    static const awc_worker_program program = {.load = awc_native_load, AWC_LINKED_CASES};
    return awc_serve(&program, argc, argv);
}

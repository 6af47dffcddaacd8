/* Runs the cases on a plugin, on real threads. */
#include "hosts/native/worker/native.h"
#include "hosts/native/worker/heap.h"
#include "hosts/native/worker/stacks/stacks.h"
#include "worker/serve.h"

static awc_catalog load(int argc, char **argv)
{
    awc_catalog catalog = awc_native_load(argc, argv);
    if (!catalog.error) {
        awc_stacks_begin(argv[0]);
        awc_take_stack_at_crash();
    }
    return catalog;
}

int main(int argc, char **argv)
{
    if (awc_heap_is_counting())
        awc_native_count_allocations(awc_heap_allocated_bytes, awc_heap_live_bytes,
                                     awc_locate_leak);
    static const awc_worker_program program = {.load = load, AWC_LINKED_CASES};
    return awc_serve(&program, argc, argv);
}

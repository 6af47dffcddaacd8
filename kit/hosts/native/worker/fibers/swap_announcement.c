/* What <awaitcheck/instrument.h> calls. Every worker exports these, for runs on real threads. */

__attribute__((visibility("default"))) void *awc_swap_begins(void *expected, int weak);
__attribute__((visibility("default"))) int awc_swap_ends(int swapped);

void *awc_swap_begins(void *expected, int weak)
{
    (void)weak;
    return expected;
}

int awc_swap_ends(int swapped)
{
    return swapped;
}

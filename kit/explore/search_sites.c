/* The sites that race, and their groups. Nothing depends on where a site is in the table, because
 * a site may be an address, which differs from run to run. */
#include "explore/search_state.h"

static struct awc_racy_slot *slot_of(awc_racy_sites *racy, uintptr_t site)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const size_t size = sizeof racy->slots / sizeof *racy->slots;
    size_t index = (size_t)(site * golden_ratio >> 32) % size;
    while (racy->slots[index].site && racy->slots[index].site != site)
        index = (index + 1) % size;
    return &racy->slots[index];
}

unsigned awc_racy_find(awc_racy_sites *racy, uintptr_t site)
{
    return slot_of(racy, site)->number;
}

unsigned awc_racy_group(awc_racy_sites *racy, unsigned number)
{
    while (racy->parents[number] != number)
        number = racy->parents[number] = racy->parents[racy->parents[number]];
    return number;
}

static unsigned group_of_site(awc_racy_sites *racy, uintptr_t site)
{
    struct awc_racy_slot *slot = slot_of(racy, site);
    if (site && !slot->site && racy->count + 1 < AWC_MAX_RACY_SITES) {
        *slot = (struct awc_racy_slot){site, ++racy->count};
        racy->parents[slot->number] = slot->number;
    }
    return awc_racy_group(racy, slot->number);
}

void awc_racy_add(awc_racy_sites *racy, uintptr_t one, uintptr_t other)
{
    unsigned first = group_of_site(racy, one), second = group_of_site(racy, other);
    if (first && second)
        racy->parents[first > second ? first : second] =
            (uint16_t)(first > second ? second : first);
}

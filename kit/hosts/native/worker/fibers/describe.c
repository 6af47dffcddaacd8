/* Addresses and values in words that are the same in every run. "{0x...}" is an offset in the
 * plugin, for the command line to turn into a source line, and "{&0x...}" one to turn into a name.
 */
#include "core/internal.h"
#include "core/poison.h"
#include "hosts/native/worker/fibers/hooks.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const volatile void *unfinished_address;
static size_t unfinished_size;

static bool name_address(uintptr_t address, awc_phrase *phrase)
{
    const awc_block *block = awc_block_at(address);
    if (block && address == (uintptr_t)block->begin)
        snprintf(phrase->text, sizeof phrase->text, "block%u", block->number);
    else if (block)
        snprintf(phrase->text, sizeof phrase->text, "block%u+%" PRIuPTR, block->number,
                 address - (uintptr_t)block->begin);
    else if (awc_image_contains(address))
        snprintf(phrase->text, sizeof phrase->text, "{&%#" PRIxPTR "}",
                 address - awc_plugin_image.base);
    return block || awc_image_contains(address);
}

awc_phrase awc_describe_place(const volatile void *address)
{
    awc_phrase phrase;
    if (name_address((uintptr_t)address, &phrase))
        return phrase;
    return awc_is_case_memory((const void *)address) ? (awc_phrase){"builder or task"}
                                                     : (awc_phrase){"memory"};
}

static awc_phrase describe_word(uint64_t word)
{
    const uint64_t least_address = UINT64_C(1) << 32, end_of_addresses = UINT64_C(1) << 48;
    awc_phrase phrase, name;
    if (name_address(word, &name))
        snprintf(phrase.text, sizeof phrase.text, "&%.50s", name.text);
    else if (word >= least_address && word < end_of_addresses)
        phrase = (awc_phrase){"(a pointer)"};
    else if (word + least_address < 2 * least_address)
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64, (int64_t)word);
    else
        snprintf(phrase.text, sizeof phrase.text, "%#" PRIx64, word);
    return phrase;
}

awc_phrase awc_describe_value(awc_word value)
{
    awc_unpoison(&value, sizeof value);
    awc_phrase phrase = describe_word((uint64_t)value);
    size_t length = strlen(phrase.text);
    if (value >> 64)
        snprintf(phrase.text + length, sizeof phrase.text - length, ", %.24s",
                 describe_word((uint64_t)(value >> 64)).text);
    return phrase;
}

static void append_value(awc_event *event, const volatile void *address, size_t size)
{
    const awc_block *block = awc_block_at((uintptr_t)address);
    size_t length = strlen(event->text);
    awc_word value = 0;
    if (block && block->freed_at) {
        snprintf(event->text + length, sizeof event->text - length, ", which is freed");
    } else if (size > sizeof value) {
        snprintf(event->text + length, sizeof event->text - length, ", %zu bytes", size);
    } else {
        memcpy(&value, (const void *)address, size);
        snprintf(event->text + length, sizeof event->text - length, " = %s",
                 awc_describe_value(value).text);
    }
}

void awc_trace_plain_access(const volatile void *address, size_t size, bool write, uintptr_t site)
{
    awc_event *event =
        awc_sched_trace(site, "%s %s", write ? "write" : "read", awc_describe_place(address).text);
    if (event && write) {
        awc_fibers.unfinished_event = event;
        unfinished_address = address;
        unfinished_size = size;
    } else if (event) {
        append_value(event, address, size);
    }
}

void awc_finish_event(void)
{
    awc_event *event = awc_fibers.unfinished_event;
    awc_fibers.unfinished_event = NULL;
    append_value(event, unfinished_address, unfinished_size);
}

/* Thread-specific data. What a schedule sets lies over the real values and goes with the schedule.
 * No destructor runs: the threads are taken to live on. */
#include "hosts/native/worker/fibers/hooks.h"

#include <pthread.h>

enum {
    MAX_NEW_KEYS = 32,
    MAX_VALUES = 256,
};

typedef struct key_value {
    pthread_key_t key;
    int thread;
    void *value;
} key_value;

static pthread_key_t new_keys[MAX_NEW_KEYS];
static key_value values[MAX_VALUES];
static unsigned new_key_count, value_count;

static int create_key(pthread_key_t *key)
{
    awc_plain_access(key, sizeof *key, true, AWC_SITE);
    if (new_key_count == MAX_NEW_KEYS || pthread_key_create(key, NULL) != 0)
        awc_sched_give_up("one schedule creates too many thread-specific keys");
    new_keys[new_key_count++] = *key;
    return 0;
}

static key_value *find_value(pthread_key_t key)
{
    for (key_value *entry = values; entry < values + value_count; entry++)
        if (entry->key == key && entry->thread == awc_sched_current())
            return entry;
    return NULL;
}

static void *get_value(pthread_key_t key)
{
    const key_value *entry = find_value(key);
    return entry ? entry->value : pthread_getspecific(key);
}

static int set_value(pthread_key_t key, void *value)
{
    key_value *entry = find_value(key);
    if (!entry && value_count == MAX_VALUES)
        awc_sched_give_up("one schedule sets too many thread-specific values");
    *(entry ? entry : &values[value_count++]) = (key_value){key, awc_sched_current(), value};
    return 0;
}

void awc_forget_thread_keys(void)
{
    while (new_key_count)
        pthread_key_delete(new_keys[--new_key_count]);
    value_count = 0;
}

void awc_each_key_value(void (*visit)(const char *begin, size_t size))
{
    for (unsigned i = 0; i < value_count; i++)
        visit((const char *)&values[i].value, sizeof values[i].value);
}

const awc_hook awc_key_hooks[] = {
    AWC_HOOK("pthread_key_create", create_key),
    AWC_HOOK("pthread_getspecific", get_value),
    AWC_HOOK("pthread_setspecific", set_value),
    AWC_HOOK("tss_create", create_key),
    AWC_HOOK("tss_get", get_value),
    AWC_HOOK("tss_set", set_value),
    {NULL},
};

/* Thread-specific data. What a schedule sets lies over the real values and goes with the schedule.
 * Destructors run when one of the plugin's own threads ends; the kit's are taken to live on. */
#include "hosts/native/worker/fibers/hooks.h"

#include <limits.h>
#include <pthread.h>

enum {
    MAX_NEW_KEYS = 64,
    MAX_VALUES = 512,
    NO_KEY = PTHREAD_KEYS_MAX, /* of a C++ thread_local */
};

typedef void destructor(void *value);

typedef struct key_value {
    pthread_key_t key;
    const awc_storage *owner;
    void *value;
    destructor *destroy;
} key_value;

static destructor *destructors[PTHREAD_KEYS_MAX];
static pthread_key_t new_keys[MAX_NEW_KEYS];
static key_value values[MAX_VALUES];
static unsigned new_key_count, value_count;

static int create_key(pthread_key_t *key, destructor *destroy)
{
    if (!awc_fibers.active) {
        int error = pthread_key_create(key, destroy);
        if (!error)
            destructors[*key] = destroy;
        return error;
    }
    awc_plain_access(key, sizeof *key, true, AWC_SITE);
    if (new_key_count == MAX_NEW_KEYS || pthread_key_create(key, NULL) != 0)
        awc_sched_give_up("one schedule creates too many thread-specific keys");
    destructors[*key] = destroy;
    new_keys[new_key_count++] = *key;
    return 0;
}

static int delete_key(pthread_key_t key)
{
    for (key_value *entry = values; entry < values + value_count; entry++)
        if (entry->key == key)
            entry->destroy = NULL;
    return 0;
}

static key_value *find_value(pthread_key_t key)
{
    for (key_value *entry = values; entry < values + value_count; entry++)
        if (entry->key == key && entry->owner == awc_fibers.storage)
            return entry;
    return NULL;
}

static key_value *add_value(void)
{
    if (value_count == MAX_VALUES)
        awc_sched_give_up("one schedule sets too many thread-specific values");
    return &values[value_count++];
}

static void *get_value(pthread_key_t key)
{
    const key_value *entry = find_value(key);
    return entry ? entry->value : pthread_getspecific(key);
}

static int set_value(pthread_key_t key, void *value)
{
    key_value *entry = find_value(key);
    *(entry ? entry : add_value()) =
        (key_value){key, awc_fibers.storage, value, destructors[key % PTHREAD_KEYS_MAX]};
    return 0;
}

static int destroy_at_thread_exit(destructor *destroy, void *object)
{
    *add_value() = (key_value){NO_KEY, awc_fibers.storage, object, destroy};
    return 0;
}

/* C++'s objects come first, and the newest first of all. */
static key_value *next_to_destroy(void)
{
    key_value *found = NULL;
    for (key_value *entry = values; entry < values + value_count; entry++)
        if (entry->owner == awc_fibers.storage && entry->value && entry->destroy &&
            (!found || entry->key == NO_KEY))
            found = entry;
    return found;
}

void awc_destroy_thread_values(void)
{
    /* A destructor may set its value again, which glibc allows for a few times. */
    unsigned left = value_count * PTHREAD_DESTRUCTOR_ITERATIONS;
    for (key_value *entry = NULL; left-- && (entry = next_to_destroy());) {
        void *value = entry->value;
        entry->value = NULL;
        entry->destroy(value);
    }
}

void awc_forget_thread_keys(void)
{
    while (new_key_count)
        pthread_key_delete(new_keys[--new_key_count]);
    value_count = 0;
}

void awc_each_key_value(awc_range_visitor *visit)
{
    for (unsigned i = 0; i < value_count; i++)
        visit((const char *)&values[i].value, sizeof values[i].value);
}

const awc_hook awc_key_hooks[] = {
    AWC_HOOK_WITH(AWC_HOOK_STAYS, "pthread_key_create", create_key),
    AWC_HOOK_WITH(AWC_HOOK_STAYS, "tss_create", create_key),
    AWC_HOOK("pthread_key_delete", delete_key),
    AWC_HOOK("pthread_getspecific", get_value),
    AWC_HOOK("pthread_setspecific", set_value),
    AWC_HOOK("tss_delete", delete_key),
    AWC_HOOK("tss_get", get_value),
    AWC_HOOK("tss_set", set_value),
    AWC_HOOK("__cxa_thread_atexit", destroy_at_thread_exit),
    AWC_HOOK("__cxa_thread_atexit_impl", destroy_at_thread_exit),
    {NULL},
};

#include "hosts/native/target/demangle.h"

#include "system/system.h"

static char *ask_binutils(const char *symbol)
{
    g_autofree char *name = NULL;
    if (awc_run_tool((const char *const[]){"c++filt", "--no-params", symbol, NULL}, NULL, &name,
                     NULL) != 0)
        return g_strdup(symbol);
    g_autoptr(GRegex) arguments =
        g_regex_new("(?<!operator)(<(?:[^<>]++|(?1))*>)", G_REGEX_RAW, 0, NULL);
    char *shorter = g_regex_replace_literal(arguments, g_strchomp(name), -1, 0, "", 0, NULL);
    return shorter ? shorter : g_steal_pointer(&name);
}

const char *awc_demangle(const char *symbol)
{
    static GMutex lock;
    static GHashTable *known;
    symbol = g_intern_string(symbol);
    if (!g_str_has_prefix(symbol, "_Z"))
        return symbol;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    (void)locked;
    known = known ? known : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(known, symbol)) {
        g_autofree char *name = ask_binutils(symbol);
        g_hash_table_insert(known, (char *)symbol, (char *)g_intern_string(name));
    }
    return g_hash_table_lookup(known, symbol);
}

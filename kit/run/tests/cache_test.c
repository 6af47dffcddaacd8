#include "system/cache.h"
#include "testing/assertions.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

static char *entries;
static int fills;

static void use_own_cache(void)
{
    g_setenv("AWAITCHECK_CACHE", test_folder(), TRUE);
    g_setenv("TMPDIR", test_folder(), TRUE);
    entries = g_build_filename(test_folder(), "entries", NULL);
}

TestSuite(cache, .init = use_own_cache);

static bool write_product(const char *folder, void *text, GError **error)
{
    fills++;
    return g_file_set_contents_full(g_build_filename(folder, "product", NULL), text, -1,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool die_while_writing(const char *folder, void *text, GError **error)
{
    return write_product(folder, "half", error) && raise(SIGKILL);
}

static char *entry_for(const char *input, awc_cache_fill *fill)
{
    awc_cache_key *key = awc_cache_key_new("test");
    awc_cache_key_add_text(key, input);
    return awc_cache_entry(key, fill, (char *)input, NULL);
}

static char *product_of(const char *input)
{
    char *text = NULL;
    g_file_get_contents(g_build_filename(entry_for(input, write_product), "product", NULL), &text,
                        NULL, NULL);
    return text;
}

/* Entries stay locked for as long as their process lives. */
#define IN_ANOTHER_PROCESS(statement)                                                              \
    if (fork() == 0) {                                                                             \
        statement;                                                                                 \
        _exit(0);                                                                                  \
    }

static int count_entries(void)
{
    int count = 0;
    GDir *dir = g_dir_open(entries, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));)
        count += name[0] != '.';
    return count;
}

Test(cache, fills_once_for_each_key_and_is_private)
{
    cr_assert_str_eq(product_of("one"), "one");
    cr_assert_str_eq(product_of("two"), "two");
    cr_assert_str_eq(product_of("one"), "one");
    cr_assert_eq(fills, 2);
    GStatBuf info;
    cr_assert(g_stat(entries, &info) == 0 && (info.st_mode & 0777) == 0700);
}

Test(cache, a_kill_in_mid_write_leaves_no_entry)
{
    IN_ANOTHER_PROCESS(entry_for("whole", die_while_writing))
    wait(NULL);
    cr_assert_str_eq(product_of("whole"), "whole");
}

Test(cache, a_damaged_entry_is_made_again)
{
    IN_ANOTHER_PROCESS(write_product(entry_for("whole", write_product), "w", NULL))
    wait(NULL);
    cr_assert_str_eq(product_of("whole"), "whole");
}

Test(cache, so_is_one_that_is_damaged_at_the_same_size)
{
    IN_ANOTHER_PROCESS(write_product(entry_for("whole", write_product), "whale", NULL))
    wait(NULL);
    cr_assert_str_eq(product_of("whole"), "whole");
}

static bool write_slowly(const char *folder, void *text, GError **error)
{
    g_usleep(G_USEC_PER_SEC / 20);
    return write_product(folder, text, error);
}

Test(cache, parallel_runs_each_get_a_whole_entry_that_one_of_them_fills)
{
    for (int i = 0; i < 8; i++) {
        IN_ANOTHER_PROCESS({
            entry_for("shared", write_slowly);
            _exit(g_strcmp0(product_of("shared"), "shared") == 0 ? fills : 100);
        })
    }
    int all_fills = 0;
    for (int status = 0; wait(&status) > 0;)
        all_fills += WIFEXITED(status) ? WEXITSTATUS(status) : 100;
    cr_assert_eq(all_fills, 1);
}

static bool write_sparse_giant(const char *folder, void *text, GError **error)
{
    return write_product(folder, text, error) &&
           truncate(g_build_filename(folder, "product", NULL), 400 << 20) == 0;
}

Test(cache, is_bounded_but_keeps_what_is_in_use)
{
    char *in_use = entry_for("in use", write_product);
    /* The third passes the limit of 1 GiB. */
    for (int i = 0; i < 3; i++) {
        IN_ANOTHER_PROCESS(entry_for(g_strdup_printf("%d", i), write_sparse_giant))
        wait(NULL);
    }
    cr_assert_leq(count_entries(), 3);
    cr_assert(g_file_test(in_use, G_FILE_TEST_IS_DIR));
}

Test(cache, a_folder_that_others_can_write_is_not_trusted)
{
    g_mkdir(entries, 0700);
    g_chmod(entries, 0777);
    cr_assert_str_eq(product_of("one"), "one");
    cr_assert_eq(count_entries(), 0);
}

Test(cache, works_where_it_cannot_be_written)
{
    g_setenv("AWAITCHECK_CACHE", test_file("not a folder", ""), TRUE);
    cr_assert_str_eq(product_of("one"), "one");
}

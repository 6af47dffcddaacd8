/* An entry is filled under another name and renamed, so it is whole or absent. A process holds a
 * shared lock on each entry that it uses, and only an unlocked one is ever removed. */
#include "system/cache.h"

#include "system/paths.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define MAX_BYTES (G_GINT64_CONSTANT(1) << 30)
#define SEAL_FILE ".seal"             /* the size and the digest of the rest */
#define FILL_LOCKS_FILE ".fill-locks" /* empty; each key has one of its bytes */
#define UNFINISHED_PREFIX "unfinished-"

enum {
    MAX_ENTRIES = 500,
    KEY_LENGTH = 40,
    /* An unfinished folder is locked just after it is made. */
    UNFINISHED_GRACE_SECONDS = 60,
};

struct awc_cache_key {
    GChecksum *checksum;
};

static void add_bytes(awc_cache_key *key, const char *bytes, size_t length)
{
    g_checksum_update(key->checksum, (const guchar *)&length, sizeof length);
    g_checksum_update(key->checksum, (const guchar *)bytes, (gssize)length);
}

awc_cache_key *awc_cache_key_new(const char *kind)
{
    awc_cache_key *key = g_new(awc_cache_key, 1);
    key->checksum = g_checksum_new(G_CHECKSUM_SHA512);
    awc_cache_key_add_text(key, kind);
    awc_cache_key_add_tool(key, "/proc/self/exe");
    return key;
}

void awc_cache_key_free(awc_cache_key *key)
{
    g_checksum_free(key->checksum);
    g_free(key);
}

void awc_cache_key_add_text(awc_cache_key *key, const char *text)
{
    add_bytes(key, text, strlen(text));
}

bool awc_cache_key_add_file(awc_cache_key *key, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (!file) {
        g_set_error_literal(error, AWC_ERROR, AWC_ERROR_INPUT, cause->message);
        return false;
    }
    add_bytes(key, g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    return true;
}

void awc_cache_key_add_tool(awc_cache_key *key, const char *path)
{
    struct stat info = {0};
    stat(path, &info);
    const gint64 facts[] = {info.st_size, info.st_mtim.tv_sec, info.st_mtim.tv_nsec,
                            info.st_ctim.tv_sec, info.st_ctim.tv_nsec};
    awc_cache_key_add_text(key, path);
    add_bytes(key, (const char *)facts, sizeof facts);
}

/* The user's cache folder, or a scratch one if that is read-only or open to others. */
static const char *cache_root(GError **error)
{
    static GMutex lock;
    static char *root;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (root)
        return root;
    const char *chosen = g_getenv("AWAITCHECK_CACHE");
    g_autofree char *path = chosen && *chosen
                                ? g_canonicalize_filename(chosen, NULL)
                                : g_build_filename(g_get_user_cache_dir(), "awaitcheck", NULL);
    g_autofree char *entries = g_build_filename(path, "entries", NULL);
    struct stat info;
    bool usable = g_mkdir_with_parents(entries, 0700) == 0 && lstat(entries, &info) == 0 &&
                  S_ISDIR(info.st_mode) && info.st_uid == geteuid() && !(info.st_mode & 077) &&
                  access(entries, W_OK) == 0;
    root = usable ? g_steal_pointer(&entries) : awc_scratch_folder(error);
    return root;
}

/* Adds the names and the content to the digest, and returns the size. Links are not followed. */
static gint64 digest_folder(const char *folder, awc_cache_key *digest)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_equal(name, SEAL_FILE))
            g_ptr_array_add(names, g_strdup(name));
    }
    awc_sort_paths(names);
    gint64 bytes = 0;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        struct stat info = {0};
        lstat(path, &info);
        awc_cache_key_add_text(digest, names->pdata[i]);
        if (S_ISREG(info.st_mode))
            awc_cache_key_add_file(digest, path, NULL);
        bytes += S_ISDIR(info.st_mode) ? digest_folder(path, digest) : info.st_size;
    }
    return bytes;
}

static char *compute_seal(const char *folder)
{
    /* It guards against accidents only, so the fastest digest will do. */
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    gint64 bytes = digest_folder(folder, &(awc_cache_key){checksum});
    return g_strdup_printf("%" G_GINT64_FORMAT " %s", bytes, g_checksum_get_string(checksum));
}

static char *recorded_seal(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SEAL_FILE, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static int lock_folder(const char *folder, int how)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && flock(fd, how) != 0) {
        close(fd);
        return -1;
    }
    return fd;
}

static void remove_if_unused(const char *folder)
{
    int fd = lock_folder(folder, LOCK_EX | LOCK_NB);
    if (fd < 0)
        return;
    awc_remove_tree(folder);
    close(fd);
}

/* Keeps the lock if the entry is whole. One that has changed in any byte is removed. */
static bool hold_entry(const char *folder)
{
    int fd = lock_folder(folder, LOCK_SH);
    if (fd < 0)
        return false;
    g_autofree char *recorded = recorded_seal(folder);
    g_autofree char *actual = compute_seal(folder);
    if (g_str_equal(recorded, actual)) {
        futimens(fd, NULL);
        return true;
    }
    close(fd);
    remove_if_unused(folder);
    return false;
}

typedef struct entry {
    char *folder;
    gint64 used;
} entry;

static int newest_first(const void *first, const void *second)
{
    gint64 difference = ((const entry *)second)->used - ((const entry *)first)->used;
    return (difference > 0) - (difference < 0);
}

static void evict(const char *root)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_autoptr(GDir) dir = g_dir_open(root, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *folder = g_build_filename(root, name, NULL);
        struct stat info;
        if (lstat(folder, &info) != 0 || !S_ISDIR(info.st_mode))
            continue;
        if (!g_str_has_prefix(name, UNFINISHED_PREFIX))
            g_array_append_vals(entries, &(entry){g_steal_pointer(&folder), info.st_mtime}, 1);
        else if (time(NULL) - info.st_mtime > UNFINISHED_GRACE_SECONDS)
            remove_if_unused(folder);
    }
    g_array_sort(entries, newest_first);
    gint64 bytes = 0;
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *folder = g_array_index(entries, entry, i).folder;
        g_autofree char *seal = recorded_seal(folder);
        bytes += g_ascii_strtoll(seal, NULL, 10);
        if (i >= MAX_ENTRIES || bytes > MAX_BYTES)
            remove_if_unused(folder);
    }
}

static bool write_seal(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SEAL_FILE, NULL);
    g_autofree char *text = compute_seal(folder);
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &cause))
        return true;
    g_set_error_literal(error, AWC_ERROR, AWC_ERROR_INPUT, cause->message);
    return false;
}

/* Runs that start together would each make the same entry. Closing the result ends the turn. */
static int await_turn_to_fill(const char *root, const char *name)
{
    g_autofree char *path = g_build_filename(root, FILL_LOCKS_FILE, NULL);
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    fcntl(fd, F_OFD_SETLKW, &(struct flock){F_WRLCK, SEEK_SET, g_str_hash(name), 1});
    return fd;
}

static char *fill_entry(const char *root, const char *folder, awc_cache_fill *fill, void *data,
                        GError **error)
{
    g_autofree char *unfinished = awc_scratch_folder_in(root, UNFINISHED_PREFIX, error);
    if (!unfinished)
        return NULL;
    /* The lock follows the folder through the rename. */
    lock_folder(unfinished, LOCK_SH);
    if (!fill(unfinished, data, error) || !write_seal(unfinished, error))
        return NULL;
    /* A damaged entry that is still in use keeps its name. */
    if (rename(unfinished, folder) != 0)
        return g_steal_pointer(&unfinished);
    evict(root);
    return g_strdup(folder);
}

char *awc_cache_entry(awc_cache_key *key, awc_cache_fill *fill, void *data, GError **error)
{
    g_autofree char *name = g_strndup(g_checksum_get_string(key->checksum), KEY_LENGTH);
    awc_cache_key_free(key);
    const char *root = cache_root(error);
    if (!root)
        return NULL;
    g_autofree char *folder = g_build_filename(root, name, NULL);
    if (hold_entry(folder))
        return g_steal_pointer(&folder);

    int turn = await_turn_to_fill(root, name);
    char *made =
        hold_entry(folder) ? g_strdup(folder) : fill_entry(root, folder, fill, data, error);
    close(turn);
    return made;
}

#include "hosts/dotnet/target/package.h"

#include "hosts/dotnet/target/nuget.h"
#include "hosts/host.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
    MAX_UNPACKED_MB = 512,
};

typedef struct archive archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(archive, archive_read_free)

typedef struct unpacking {
    const char *path, *folder;
    int runtime;
    char *framework; /* the best so far, or NULL */
    gint64 bytes;
    bool has_nuspec;
} unpacking;

/* `parts` is the entry's path, split at its slashes. */
typedef bool visitor(unpacking *self, archive *zip, struct archive_entry *entry, char **parts,
                     GError **error);

static bool damaged(const unpacking *self, archive *zip, GError **error)
{
    const char *cause = archive_error_string(zip);
    g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                "%s: not a NuGet package, or a truncated or damaged one (%s)", self->path,
                cause ? cause : "its data ends early");
    return false;
}

static bool visit_entries(unpacking *self, visitor *visit, GError **error)
{
    g_autoptr(archive) zip = archive_read_new();
    /* This reader needs the directory at the end, so a truncated file fails at once. */
    archive_read_support_format_zip_seekable(zip);
    if (archive_read_open_filename(zip, self->path, BLOCK_BYTES) != ARCHIVE_OK)
        return damaged(self, zip, error);
    for (;;) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(zip, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status < ARCHIVE_WARN)
            return damaged(self, zip, error);
        const char *name = archive_entry_pathname(entry);
        g_auto(GStrv) parts = g_strsplit(name ? name : "", "/", -1);
        if (archive_entry_filetype(entry) == AE_IFREG && !visit(self, zip, entry, parts, error))
            return false;
    }
}

/* The framework of a file in lib/FRAMEWORK, "" for one in lib itself, or NULL. */
static const char *framework_of(char **parts)
{
    guint depth = g_strv_length(parts);
    if (depth < 2 || depth > 3 || g_ascii_strcasecmp(parts[0], "lib") != 0)
        return NULL;
    return depth == 3 ? parts[1] : "";
}

static bool choose_framework(unpacking *self, G_GNUC_UNUSED archive *zip,
                             G_GNUC_UNUSED struct archive_entry *entry, char **parts,
                             G_GNUC_UNUSED GError **error)
{
    const char *framework = framework_of(parts);
    int best = self->framework ? awc_framework_rank(self->framework, self->runtime) : 0;
    if (framework && awc_has_extension(parts[g_strv_length(parts) - 1], ".dll") &&
        awc_framework_rank(framework, self->runtime) > best) {
        g_free(self->framework);
        self->framework = g_strdup(framework);
    }
    return true;
}

static bool write_entry(unpacking *self, archive *zip, gint64 size, const char *name,
                        GError **error)
{
    const gint64 limit = (gint64)MAX_UNPACKED_MB << 20;
    if (size < 0 || size > limit - self->bytes) {
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "%s: its assemblies are larger than the limit of %d MB", self->path,
                    MAX_UNPACKED_MB);
        return false;
    }
    self->bytes += size;
    /* Asking for a byte more reaches the end of the entry, where its checksum is tested. */
    g_autofree char *content = g_malloc((size_t)size + 1);
    if (archive_read_data(zip, content, (size_t)size + 1) != size)
        return damaged(self, zip, error);
    g_autofree char *path = g_build_filename(self->folder, name, NULL);
    return g_file_set_contents_full(path, content, size, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool extract(unpacking *self, archive *zip, struct archive_entry *entry, char **parts,
                    GError **error)
{
    guint depth = g_strv_length(parts);
    if (depth == 1 && awc_has_extension(parts[0], ".nuspec")) {
        self->has_nuspec = true;
        return write_entry(self, zip, archive_entry_size(entry), AWC_NUSPEC, error);
    }
    if (!self->framework || g_strcmp0(framework_of(parts), self->framework) != 0)
        return true;
    const char *name = parts[depth - 1];
    bool wanted = awc_has_extension(name, ".dll") || awc_has_extension(name, ".pdb");
    return !wanted || write_entry(self, zip, archive_entry_size(entry), name, error);
}

bool awc_package_unpack(const char *path, int runtime, const char *folder, GError **error)
{
    /* libarchive gives names in the locale's encoding, and none where that cannot hold them. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), previous = uselocale(utf8);
    unpacking self = {path, folder, runtime};
    bool read =
        visit_entries(&self, choose_framework, error) && visit_entries(&self, extract, error);
    uselocale(previous);
    if (utf8)
        freelocale(utf8);

    g_autofree char *framework = self.framework;
    if (read && !self.has_nuspec)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT, "%s: not a NuGet package: it has no .nuspec",
                    path);
    else if (read && !framework)
        g_set_error(error, AWC_ERROR, AWC_ERROR_INPUT,
                    "%s: its lib folder has no assembly that runs on .NET %d", path, runtime);
    return read && self.has_nuspec && framework;
}

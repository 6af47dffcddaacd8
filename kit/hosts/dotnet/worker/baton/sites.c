#include "hosts/dotnet/worker/baton/sites.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char path[PATH_MAX];
static char **lines;
static size_t line_count;

void awc_sites_open(const char *folder)
{
    snprintf(path, sizeof path, "%s/sites.tsv", folder);
}

static void read_table(void)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', file);
    fclose(file);

    size_t count = 0;
    for (ssize_t i = 0; i < size; i++)
        count += text[i] == '\n';
    lines = count ? calloc(count, sizeof *lines) : NULL;
    if (!lines) {
        free(text);
        return;
    }
    while (line_count < count)
        lines[line_count++] = strsep(&text, "\n");
}

/* Copies the column that starts at `at`, and returns where the next one does. */
static const char *copy_column(const char *at, char *column, size_t size)
{
    size_t length = strcspn(at, "\t");
    snprintf(column, size, "%.*s", (int)length, at);
    return at + length + (at[length] == '\t');
}

awc_site awc_site_at(uintptr_t site)
{
    awc_site found = {.format = '-', .action = "runs", .method = "rewritten code"};
    if (!lines)
        read_table();
    if (site == 0 || site > line_count)
        return found;

    char format[2];
    const char *at = copy_column(lines[site - 1], format, sizeof format);
    at = copy_column(at, found.action, sizeof found.action);
    at = copy_column(at, found.method, sizeof found.method);
    at = copy_column(at, found.location.file, sizeof found.location.file);
    found.location.line = (int32_t)strtol(at, NULL, 10);
    found.format = format[0];
    return found;
}

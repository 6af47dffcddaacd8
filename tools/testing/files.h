/* The files of a test. A relative name is in the test's own folder. */
#ifndef AWC_TESTING_FILES_H
#define AWC_TESTING_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* It is removed when the test ends. */
const char *test_folder(void);

/* Each writes a file, and returns its path. */
char *test_file(const char *name, const char *content);
char *binary_file(const char *name, const char *bytes, size_t size);

bool test_file_exists(const char *name);

/* Each fails the test if the file cannot be read. */
char *read_file(const char *name);
char *read_binary_file(const char *name, size_t *size);

/* The text with `to` in place of each `from`. Fails the test if there is none. */
char *replaced(const char *text, const char *from, const char *to);

#endif

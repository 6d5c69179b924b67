// Whole files to and from the operating system. On an error, `bytes` is still to be freed.
#ifndef WG_IO_DISK_H
#define WG_IO_DISK_H

#include "io/input.h"

// What messages call a path that is read: "-" is standard input.
const char *wg_disk_name(const char *path);

// How much of the path is its folder, with the last separator.
size_t wg_disk_folder_length(const char *path);
bool wg_disk_is_absolute(const char *path);

wg_status wg_disk_read(const char *path, const wg_allocator *allocator, wg_bytes *bytes,
                       wg_error *error);

// For a path that a file names: a pipe or a device, which might never end, is refused.
wg_status wg_disk_read_regular(const char *path, const wg_allocator *allocator, wg_bytes *bytes,
                               wg_error *error);

// A regular file is replaced whole or left as it was. "-" is standard output.
wg_status wg_disk_write(const char *path, const void *bytes, size_t size, wg_error *error);

#endif

// A prepared index to and from a file.
#include "grid/grid.h"
#include "io/disk.h"

wg_status wg_index_save(const wg_index *index, const char *path, wg_error *error) {
    if (!index) return WG_FAIL(error, WG_ERROR_ARGUMENT, "index must not be NULL");
    const wg_input target = {.name = path, .error = error};
    const wg_allocator allocator = wg_allocator_or_default(NULL);
    size_t size = wg_index_encode(index, NULL, 0);
    if (size > WG_MAX_FILE_BYTES) return WG_TOO_MANY_BYTES(&target);
    void *bytes = wg_allocate(&allocator, size, 1);
    if (!bytes) return WG_FAIL_MEMORY(error);
    wg_index_encode(index, bytes, size);
    wg_status status = wg_disk_write(path, bytes, size, error);
    wg_release(&allocator, bytes, size, 1);
    return status;
}

wg_status wg_index_load(const wg_view *view, const char *path, wg_index **index, wg_error *error) {
    if (!view || !index)
        return WG_FAIL(error, WG_ERROR_ARGUMENT, "view and index must not be NULL");
    *index = NULL;
    const wg_allocator *allocator = &wg_view_grid(view)->allocator;
    wg_bytes bytes = {0};
    wg_status status = wg_disk_read(path, allocator, &bytes, error);
    if (status == WG_OK) {
        const wg_input input = {.name = wg_disk_name(path)};
        status = wg_index_decode(view, bytes.items, bytes.count, index, error);
        if (status < 0 && error) wg_input_report(&input, error, status, 0, "%s", error->message);
    }
    WG_FREE(allocator, &bytes);
    return status;
}

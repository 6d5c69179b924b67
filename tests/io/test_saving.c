// A file is written whole or left as it was. Each test runs in an empty folder of its own.
#define _POSIX_C_SOURCE 200809L

#include "support/check.h"
#include "support/ledger.h"
#include "waygrid/io.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char saved_csv[] = "0,1,0\n0,0,1\n";
static char folder[32];
static test_ledger ledger;
static wg_grid *grid;
static wg_view *view;
static wg_error error;

static size_t count_files(bool remove_them) {
    DIR *listing = opendir(".");
    CHECK(listing, "cannot list the folder");
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        if (remove_them) remove(entry->d_name);
        count++;
    }
    closedir(listing);
    return count;
}

static int enter_folder(void **state) {
    (void)state;
    snprintf(folder, sizeof folder, "/tmp/waygrid-XXXXXX");
    ledger = (test_ledger){0};
    const wg_allocator allocator = ledger_allocator(&ledger);
    wg_grid_options options = plain_grid_options();
    options.allocator = &allocator;
    wg_source source;
    wg_source_defaults(&source, sizeof source, "\0\1\0\0\0\1", WG_FORMAT_UINT8, 3, 2);
    if (wg_grid_create(&source, &options, &grid, NULL) < 0) return 1;
    view = opened_view(grid, NULL);
    return !mkdtemp(folder) || chdir(folder);
}

static int leave_folder(void **state) {
    (void)state;
    wg_view_close(view);
    wg_grid_destroy(grid);
    count_files(true);
    return chdir("/") || rmdir(folder) || ledger.bytes;
}

static void put_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && !fclose(file), "cannot write %s", path);
}

static void check_stream(int descriptor, const char *text) {
    char found[256] = "";
    assert_true(read(descriptor, found, sizeof found - 1) >= 0);
    close(descriptor);
    assert_string_equal(found, text);
}

static void check_text(const char *path, const char *text) {
    check_stream(open(path, O_RDONLY), text);
}

static void check_io_error(wg_status status, int code) {
    check_error(status, &error, WG_ERROR_IO, "cannot write");
    assert_int_equal(error.system_error, code);
}

TEST(each_format_reads_back) {
    static const char *const names[] = {"a.csv", "a.map", "a.PNG"};
    test_map wanted = map_of_grid(grid);
    for (size_t i = 0; i < 3; i++) {
        wg_file *file;
        wg_grid *again;
        assert_int_equal(wg_view_save(view, names[i], NULL), WG_OK);
        assert_int_equal(wg_file_open(names[i], NULL, &file, NULL), WG_OK);
        assert_int_equal(wg_grid_create(wg_file_source(file), NULL, &again, NULL), WG_OK);
        check_grid(again, &wanted, 0);
        wg_grid_destroy(again);
        wg_file_destroy(file);
    }
    map_destroy(&wanted);
    check_text("a.csv", saved_csv);
    check_text("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n..@\n");
    check_error(wg_view_save(view, "a.bmp", &error), &error, WG_ERROR_ARGUMENT, ".map, .csv or");
    assert_int_equal(count_files(false), 3);
}

static bool give_up(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return false;
}

TEST(a_drawing_keeps_every_byte) {
    const uint8_t pixels[] = {128, 64, 200, 255, 1, 2, 3, 4, 250, 0, 9, 0, 7, 7, 7, 128};
    const wg_picture picture = {.pixels = pixels, .width = 2, .height = 2};
    wg_file *file;
    assert_int_equal(wg_picture_save(&picture, "a.png", NULL), WG_OK);
    assert_int_equal(wg_file_open("a.png", NULL, &file, NULL), WG_OK);
    assert_memory_equal(wg_file_source(file)->data, pixels, sizeof pixels);
    wg_file_destroy(file);
    check_error(wg_picture_encode(&picture, give_up, NULL, &error), &error, WG_ERROR_CANCELLED,
                "given up");
}

TEST(an_index_reads_back_and_its_errors_name_the_file) {
    wg_index *index, *again;
    assert_int_equal(wg_index_build(view, NULL, &index, NULL), WG_OK);
    assert_int_equal(wg_index_save(index, "a.index", NULL), WG_OK);
    assert_int_equal(wg_index_load(view, "a.index", &again, NULL), WG_OK);
    assert_int_equal(wg_index_encode(again, NULL, 0), wg_index_encode(index, NULL, 0));
    wg_index_destroy(index);
    wg_index_destroy(again);
    assert_int_equal(truncate("a.index", 20), 0);
    check_error(wg_index_load(view, "a.index", &again, &error), &error, WG_ERROR_FORMAT,
                "a.index: the index is truncated");
}

// A limit on the size of files fails a write halfway, as a full disk does.
TEST(a_write_that_fails_halfway_leaves_nothing_behind) {
    put_text("old.csv", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max}), 0);
    wg_status fresh = wg_view_save(view, "new.csv", NULL);
    wg_status replaced = wg_view_save(view, "old.csv", &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(fresh, WG_ERROR_IO);
    check_io_error(replaced, EFBIG);
    check_text("old.csv", "old");
    assert_int_equal(count_files(false), 1);
}

TEST(running_out_of_memory_leaves_the_old_file) {
    put_text("a.png", "old");
    for (size_t refused = 1;; refused++) {
        ledger.refuse_at = ledger.requests + refused;
        wg_status status = wg_view_save(view, "a.png", &error);
        if (status == WG_OK && refused > 1) break;
        check_error(status, &error, WG_ERROR_MEMORY, "out of memory");
        check_text("a.png", "old");
    }
}

TEST(a_full_device_gives_an_error) {
    struct stat info;
    if (stat("/dev/full", &info) || !S_ISCHR(info.st_mode)) skip();
    assert_int_equal(symlink("/dev/full", "a.csv"), 0);
    check_io_error(wg_view_save(view, "a.csv", &error), ENOSPC);
}

TEST(a_path_that_cannot_be_a_file_gives_an_error) {
    check_io_error(wg_view_save(view, "absent/a.csv", &error), ENOENT);
    assert_int_equal(mkdir("folder.csv", 0700) | symlink("loop.csv", "loop.csv"), 0);
    check_io_error(wg_view_save(view, "folder.csv", &error), EISDIR);
    check_io_error(wg_view_save(view, "loop.csv", &error), ELOOP);
    assert_int_equal(count_files(false), 2);
}

TEST(links_and_permissions_are_kept) {
    put_text("real", "old");
    assert_int_equal(chmod("real", 0640) | symlink("real", "a.csv") | symlink("later", "b.csv"), 0);
    mode_t usual = umask(022);
    assert_int_equal(wg_view_save(view, "a.csv", NULL) | wg_view_save(view, "b.csv", NULL), WG_OK);
    umask(usual);
    check_text("real", saved_csv);
    check_text("later", saved_csv);
    struct stat info;
    assert_true(!lstat("a.csv", &info) && S_ISLNK(info.st_mode));
    assert_true(!stat("real", &info) && (info.st_mode & 0777) == 0640);
    assert_true(!stat("later", &info) && (info.st_mode & 0777) == 0644);
}

TEST(a_read_only_file_is_not_replaced) {
    put_text("a.csv", "old");
    assert_int_equal(chmod("a.csv", 0444) | chmod(".", 0777), 0);
    // Root may write anything, so it tries as nobody.
    bool root = geteuid() == 0;
    if (root && seteuid(65534)) skip();
    wg_status status = wg_view_save(view, "a.csv", &error);
    assert_true(!root || !seteuid(0));
    check_io_error(status, EACCES);
    check_text("a.csv", "old");
}

TEST(a_named_pipe_is_written_to) {
    assert_int_equal(mkfifo("a.csv", 0600), 0);
    int reader = open("a.csv", O_RDONLY | O_NONBLOCK);
    assert_int_equal(wg_view_save(view, "a.csv", NULL), WG_OK);
    check_stream(reader, saved_csv);
}

static wg_status save_with_output(int descriptor, const char *path) {
    fflush(stdout);
    int usual = dup(1);
    dup2(descriptor, 1);
    wg_status status = wg_view_save(view, path, &error);
    dup2(usual, 1);
    close(usual);
    close(descriptor);
    return status;
}

TEST(standard_output_is_written_where_it_stands) {
    put_text("log", "before\n");
    assert_int_equal(symlink("/dev/stdout", "a.csv"), 0);
    assert_int_equal(save_with_output(open("log", O_WRONLY | O_APPEND), "a.csv"), WG_OK);
    check_text("log", "before\n0,1,0\n0,0,1\n");

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    check_io_error(save_with_output(ends[1], "a.csv"), EPIPE);
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(each_format_reads_back),
        IN_A_FOLDER(a_drawing_keeps_every_byte),
        IN_A_FOLDER(an_index_reads_back_and_its_errors_name_the_file),
        IN_A_FOLDER(a_write_that_fails_halfway_leaves_nothing_behind),
        IN_A_FOLDER(running_out_of_memory_leaves_the_old_file),
        IN_A_FOLDER(a_full_device_gives_an_error),
        IN_A_FOLDER(a_path_that_cannot_be_a_file_gives_an_error),
        IN_A_FOLDER(links_and_permissions_are_kept),
        IN_A_FOLDER(a_read_only_file_is_not_replaced),
        IN_A_FOLDER(a_named_pipe_is_written_to),
        IN_A_FOLDER(standard_output_is_written_where_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

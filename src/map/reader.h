// Applies the rules to a run of a source's elements, 64 of them to a word.
#ifndef WG_MAP_READER_H
#define WG_MAP_READER_H

#include "map/source.h"
#include "map/values.h"

// The most elements in a run: few enough to stay in the fastest cache while each rule passes over.
enum { WG_RUN = 2048, WG_RUN_WORDS = WG_RUN / 64 };
enum { WG_KEPT_TESTS = 16 };

// Small whole numbers are matched as grey pixels are: a ruling is a few ranges of bytes.
typedef struct wg_byte_range {
    uint8_t low, span, ruling;
} wg_byte_range;

// Serves one source for one call, and holds no memory.
typedef struct wg_reader {
    const wg_source *source;
    const wg_rules *rules;
    wg_match_kernel *kernel;
    bool pixels;
    bool can_refuse, gives_unknown, gives_weights; // whether any element might

    wg_layout layout;
    wg_pixel_test dark;
    wg_pixel_test tests[WG_KEPT_TESTS]; // of the first rules; one of size 0 passes nothing

    wg_judge judge;
    wg_byte_range ranges[256];
    size_t range_count;
    float byte_weights[256];
} wg_reader;

// Where a run's results are gathered. Each read adds to what is there.
typedef struct wg_marks {
    uint64_t *wall;
    uint64_t *unknown; // touched only if the reader gives unknown cells
    float *weights;    // raised to each weight that is given; may be NULL
} wg_marks;

// The rules have been checked against the source, which is not blank.
void wg_reader_start(wg_reader *reader, const wg_rules *rules, const wg_source *source);

// Reads 1 to WG_RUN elements, `stride` bytes apart. False if a value is bad.
bool wg_reader_read(const wg_reader *reader, const uint8_t *first, ptrdiff_t stride, size_t count,
                    const wg_marks *marks);

#endif

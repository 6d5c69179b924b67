// Two methods give the same bits. Near walls are spread a word at a time, in a number of passes
// that follows the radius; far ones are swept cell by cell, in a time that does not depend on it.
#include "grid/margin.h"

#include "base/cpu.h"

enum {
    // One empty word parts the rows of a band, and a wall must not spread across it.
    MARGIN_SPREAD_REACH = 64,
    MARGIN_BAND_WORDS = 1024, // three buffers of this size stay in the first cache
    MARGIN_BAND_ROWS = 8,     // at least
    MARGIN_LANES = 4,         // loops run in groups of this many words, which compilers vectorise
    MARGIN_GUARD = 2 * MARGIN_LANES, // words around a buffer that those loops may touch
    MARGIN_STOP = -(1 << 24),
};

typedef struct wg_margin_job {
    const wg_margin *margin;
    wg_bits *roomy;
    const wg_bits *ground, *outside;
    wg_box box;   // to be written
    wg_box reads; // the cells whose walls reach it
} wg_margin_job;

// ---- Spreading ----------------------------------------------------------------------------------

// to = a | b | c
WG_INLINE void margin_merge(uint64_t *restrict to, const uint64_t *a, const uint64_t *b,
                            const uint64_t *c, ptrdiff_t count) {
    for (ptrdiff_t group = 0; group < count; group += MARGIN_LANES)
        for (ptrdiff_t lane = 0; lane < MARGIN_LANES; lane++)
            to[group + lane] = a[group + lane] | b[group + lane] | c[group + lane];
}

// to = from, also moved `by` columns to either side
WG_INLINE void margin_widen(uint64_t *restrict to, const uint64_t *from, int by, ptrdiff_t count) {
    for (ptrdiff_t group = 0; group < count; group += MARGIN_LANES) {
        for (ptrdiff_t lane = 0; lane < MARGIN_LANES; lane++) {
            const uint64_t *at = from + group + lane;
            to[group + lane] =
                at[0] | at[0] << by | at[0] >> by | at[-1] >> (64 - by) | at[1] << (64 - by);
        }
    }
}

// to = ~(a | b), and no farther than `count`
WG_INLINE void margin_neither(uint64_t *restrict to, const uint64_t *a, const uint64_t *b,
                              ptrdiff_t count) {
    ptrdiff_t at = 0;
    for (; at + MARGIN_LANES <= count; at += MARGIN_LANES)
        for (ptrdiff_t lane = 0; lane < MARGIN_LANES; lane++)
            to[at + lane] = ~(a[at + lane] | b[at + lane]);
    for (; at < count; at++) to[at] = ~(a[at] | b[at]);
}

// to = a & ~b, and no farther than `count`
WG_INLINE void margin_without(uint64_t *restrict to, const uint64_t *a, const uint64_t *b,
                              ptrdiff_t count) {
    ptrdiff_t at = 0;
    for (; at + MARGIN_LANES <= count; at += MARGIN_LANES)
        for (ptrdiff_t lane = 0; lane < MARGIN_LANES; lane++)
            to[at + lane] = a[at + lane] & ~b[at + lane];
    for (; at < count; at++) to[at] = a[at] & ~b[at];
}

// Lays the walls of rows y0 to y1 end to end, `pitch` words each, the last of which is empty.
WG_INLINE void margin_gather(const wg_margin_job *job, uint64_t *walls, ptrdiff_t pitch, int32_t y0,
                             int32_t y1) {
    const wg_bits *outside = job->outside->words ? job->outside : job->ground;
    int32_t first = job->reads.x0 >> 6, last = job->reads.x1 >> 6;
    uint64_t tail = wg_span_mask(last, 0, job->ground->width - 1);
    for (int32_t y = y0; y <= y1; y++, walls += pitch) {
        if (y < 0 || y >= job->ground->height) {
            memset(walls, 0, (size_t)pitch * sizeof *walls);
            continue;
        }
        margin_neither(walls, wg_bits_row(job->ground, y) + first, wg_bits_row(outside, y) + first,
                       pitch - 1);
        walls[pitch - 2] &= tail;
        walls[pitch - 1] = 0;
    }
}

// Horner's rule over the disc's rows: take in the rows dy above and below, then widen all that has
// been gathered by as much as the disc narrows from there. Returns the buffer with the result.
WG_INLINE const uint64_t *margin_spread_band(const wg_margin *margin, const uint64_t *walls,
                                             uint64_t *const buffers[2], ptrdiff_t pitch,
                                             ptrdiff_t count) {
    const uint64_t *gathered = walls;
    int next = 0;
    for (int32_t dy = 0; dy <= margin->reach; dy++) {
        if (dy) {
            margin_merge(buffers[next], gathered, walls - dy * pitch, walls + dy * pitch, count);
            gathered = buffers[next], next ^= 1;
        }
        int32_t growth = margin->half_widths[dy] - wg_max(margin->half_widths[dy + 1], 0);
        // Runs that are 2 * done + 1 long can move by that much and leave no gap.
        for (int32_t done = 0, by; (by = wg_min(2 * done + 1, growth - done)) > 0; done += by) {
            // One word early, because what spills left of the first row may come back.
            margin_widen(buffers[next] - 1, gathered - 1, by, count + 1);
            gathered = buffers[next], next ^= 1;
        }
    }
    return gathered;
}

static ptrdiff_t margin_band_rows(ptrdiff_t pitch, int32_t height) {
    return wg_min(wg_max((int32_t)(MARGIN_BAND_WORDS / pitch), MARGIN_BAND_ROWS), height);
}

WG_INLINE void margin_spread_body(const wg_margin_job *job) {
    const int32_t reach = job->margin->reach;
    const wg_box box = job->box;
    ptrdiff_t first = job->reads.x0 >> 6, pitch = (job->reads.x1 >> 6) - first + 2;
    ptrdiff_t rows = margin_band_rows(pitch, box.y1 - box.y0 + 1), word = box.x0 >> 6;
    uint64_t *start = (uint64_t *)job->margin->scratch + MARGIN_GUARD;
    uint64_t *const buffers[2] = {start, start + rows * pitch + 2 * (ptrdiff_t)MARGIN_GUARD};
    uint64_t *walls = buffers[1] + rows * pitch + 2 * (ptrdiff_t)MARGIN_GUARD;

    for (int32_t y0 = box.y0; y0 <= box.y1; y0 += (int32_t)rows) {
        int32_t y1 = wg_min(y0 + (int32_t)rows - 1, box.y1);
        margin_gather(job, walls, pitch, y0 - reach, y1 + reach);
        buffers[0][-2] = buffers[0][-1] = buffers[1][-2] = buffers[1][-1] = 0;
        const uint64_t *near = margin_spread_band(job->margin, walls + reach * pitch, buffers,
                                                  pitch, (y1 - y0 + 1) * pitch);
        for (int32_t y = y0; y <= y1; y++, near += pitch)
            margin_without(wg_bits_row(job->roomy, y) + word, wg_bits_row(job->ground, y) + word,
                           near + word - first, (box.x1 >> 6) - word + 1);
    }
}

#ifdef WG_HAS_AVX2
WG_TARGET_AVX2 static void margin_spread_avx2(const wg_margin_job *job) { margin_spread_body(job); }
#endif

static void margin_spread(const wg_margin_job *job) {
#ifdef WG_HAS_AVX2
    if (wg_cpu_has_avx2()) {
        margin_spread_avx2(job);
        return;
    }
#endif
    margin_spread_body(job);
}

// ---- Sweeping -----------------------------------------------------------------------------------

// Takes room from row y, given how far along it the nearest wall of each column reaches.
static void margin_cover_row(const wg_margin_job *job, const int32_t *gaps, int32_t y) {
    const int32_t *half_widths = job->margin->half_widths;
    const int32_t first = job->reads.x0 >> 6, last = job->reads.x1 >> 6;
    uint64_t *roomy = wg_bits_row(job->roomy, y);
    int32_t right = MARGIN_STOP, left = -MARGIN_STOP; // how far the walls passed so far reach
    for (int32_t up = first, down = last; up <= last; up++, down--) {
        uint64_t from_left = 0, from_right = 0;
        for (int32_t bit = 0; bit < 64; bit++) {
            int32_t x = up * 64 + bit, back = down * 64 + 63 - bit;
            right = wg_max(right, x + half_widths[gaps[x]]);
            left = wg_min(left, back - half_widths[gaps[back]]);
            from_left = from_left >> 1 | (uint64_t)(right >= x) << 63;
            from_right = from_right << 1 | (uint64_t)(left <= back);
        }
        // Beyond the box this takes only room that was already taken.
        roomy[up] &= ~from_left;
        roomy[down] &= ~from_right;
    }
}

// Takes the room that walls in the same row or in earlier ones deny, going down or up.
static void margin_sweep(const wg_margin_job *job, int32_t from, int32_t to, int32_t direction) {
    const int32_t none = job->margin->reach + 1;
    const int32_t first = job->reads.x0 >> 6, last = job->reads.x1 >> 6;
    int32_t *gaps = job->margin->scratch; // rows since each column's last wall
    for (int32_t x = first * 64; x < (last + 1) * 64; x++) gaps[x] = none;
    for (int32_t y = from; y != to + direction; y += direction) {
        for (int32_t word = first; word <= last; word++) {
            int32_t *gap = gaps + (ptrdiff_t)word * 64;
            for (int32_t bit = 0; bit < 64; bit++) gap[bit] += gap[bit] < none;
            uint64_t walls = ~wg_bits_row(job->ground, y)[word];
            if (job->outside->words) walls &= ~wg_bits_row(job->outside, y)[word];
            walls &= wg_span_mask(word, 0, job->ground->width - 1);
            for (; walls; walls &= walls - 1) gap[wg_lowest_bit(walls)] = 0;
        }
        if (y >= job->box.y0 && y <= job->box.y1) margin_cover_row(job, gaps, y);
    }
}

// ---- Either -------------------------------------------------------------------------------------

// Doubled, the distances to a square's sides are whole. This is the greatest sum of their squares
// that overlaps; the slack lets a rounded square root mean a disc that just touches.
static int64_t margin_limit(double radius) {
    double diameter = 2 * fmin(radius, 4.0 * WG_MAX_SIDE);
    return (int64_t)ceil(diameter * diameter * (1 - 1e-14)) - 1;
}

// The greatest offset along one axis that overlaps when the other has left `limit`.
static int32_t margin_offset(int64_t limit) { return (int32_t)((wg_isqrt(limit) + 1) / 2); }

bool wg_margin_needed(double radius) { return margin_limit(radius) >= 1; }

static size_t margin_scratch_bytes(int32_t reach, int32_t width, int32_t height) {
    size_t pitch = (size_t)width / 64 + 2;
    if (reach > MARGIN_SPREAD_REACH) return pitch * 64 * sizeof(int32_t);
    // A narrower box has more rows in a band, but no more words than this.
    size_t band = MARGIN_BAND_ROWS * pitch, all = (size_t)height * pitch;
    if (band < MARGIN_BAND_WORDS) band = MARGIN_BAND_WORDS;
    if (band > all) band = all;
    return (3 * (band + 2 * (size_t)MARGIN_GUARD) + 2 * (size_t)reach * pitch) * sizeof(uint64_t);
}

bool wg_margin_create(wg_margin *margin, const wg_allocator *allocator, double radius,
                      int32_t width, int32_t height) {
    int64_t limit = margin_limit(radius);
    int32_t reach = wg_min(margin_offset(limit), wg_max(width, height));
    *margin = (wg_margin){reach, NULL, NULL, margin_scratch_bytes(reach, width, height)};
    margin->half_widths = wg_allocate(allocator, (size_t)reach + 2, sizeof *margin->half_widths);
    margin->scratch = wg_allocate_zeroed(allocator, margin->scratch_bytes, 1);
    if (!margin->half_widths || !margin->scratch) return false;
    for (int64_t dy = 0; dy <= reach; dy++) {
        int64_t used = dy ? (2 * dy - 1) * (2 * dy - 1) : 0;
        margin->half_widths[dy] = wg_min(margin_offset(limit - used), reach);
    }
    margin->half_widths[reach + 1] = MARGIN_STOP;
    return true;
}

void wg_margin_destroy(wg_margin *margin, const wg_allocator *allocator) {
    wg_release(allocator, margin->half_widths, (size_t)margin->reach + 2,
               sizeof *margin->half_widths);
    wg_release(allocator, margin->scratch, margin->scratch_bytes, 1);
    *margin = (wg_margin){0};
}

void wg_margin_apply(const wg_margin *margin, wg_bits *roomy, const wg_bits *ground,
                     const wg_bits *outside, wg_box box) {
    wg_box words = {box.x0 & ~63, box.y0, box.x1 | 63, box.y1};
    wg_box reads = wg_box_overlap(wg_box_grown(words, margin->reach), wg_bits_box(ground));
    wg_margin_job job = {margin, roomy, ground, outside, box, reads};
    if (margin->reach <= MARGIN_SPREAD_REACH) {
        margin_spread(&job);
        return;
    }
    wg_bits_copy(roomy, ground, box);
    margin_sweep(&job, reads.y0, box.y1, 1);
    margin_sweep(&job, reads.y1, box.y0, -1);
}

// Workers take small chunks of queries from one counter, so that they finish together even when
// the long queries all come last. Each prints its chunk into memory and waits for its turn to write
// it, so no more than a chunk a thread is ever held.
#define _POSIX_C_SOURCE 200809L
#include "crew.h"
#include "report.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CACHE_LINE = 64, COSTS_A_LINE = CACHE_LINE / sizeof(double) };

typedef struct crew {
    _Alignas(CACHE_LINE) atomic_size_t taken;
    char rest_of_line[CACHE_LINE - sizeof(atomic_size_t)];
    batch_job *job;
    size_t chunk;
    pthread_mutex_t lock; // guards the rest
    pthread_cond_t turn_passed;
    size_t written;
    bool failed;
    progress bar;
} crew;

typedef struct worker {
    crew *team;
    wg_search *search;
    wg_route *route;
    FILE *out; // into `text`
    char *text;
    size_t text_size;
} worker;

static size_t chunk_size(const batch_job *job) {
    size_t share = job->queries->count / job->threads;
    if (share < (size_t)16 * COSTS_A_LINE) return 1;
    // Whole cache lines of costs, so that no two threads write to one.
    size_t lines = share / ((size_t)128 * COSTS_A_LINE);
    return COSTS_A_LINE * (lines < 1 ? 1 : lines > 8 ? 8 : lines);
}

// With the lock held. Returns whether this is the first failure, which is the one to report.
static bool give_up(crew *team) {
    bool first = !team->failed;
    team->failed = true;
    atomic_store(&team->taken, team->job->queries->count);
    end_progress(&team->bar);
    pthread_cond_broadcast(&team->turn_passed);
    return first;
}

static bool stop(crew *team, const char *message) {
    pthread_mutex_lock(&team->lock);
    if (give_up(team)) report("%s", message);
    pthread_mutex_unlock(&team->lock);
    return false;
}

static bool answer_chunk(const worker *self, size_t first, size_t end) {
    const batch_job *job = self->team->job;
    wg_error error;
    for (size_t i = first; i < end; i++) {
        const wg_query *query = &job->queries->items[i];
        wg_status status = wg_search_find(self->search, job->view, query->start, &query->goal, 1,
                                          job->options, self->route, &error);
        if (status < 0) return stop(self->team, error.message);
        job->costs[i] = status == WG_FOUND ? self->route->cost : INFINITY;
        if (job->print) job->print(self->out, query, self->route);
    }
    return true;
}

static bool write_chunk(worker *self, size_t first, size_t end) {
    crew *team = self->team;
    if (fflush(self->out) != 0 || ferror(self->out)) return stop(team, "out of memory");
    pthread_mutex_lock(&team->lock);
    while (team->written != first && !team->failed)
        pthread_cond_wait(&team->turn_passed, &team->lock);
    if (!team->failed && fwrite(self->text, 1, self->text_size, stdout) != self->text_size) {
        flush_output();
        give_up(team);
    }
    team->written = end;
    pthread_cond_broadcast(&team->turn_passed);
    pthread_mutex_unlock(&team->lock);
    return fseek(self->out, 0, SEEK_SET) == 0 || stop(team, "out of memory");
}

static void take_chunks(worker *self, bool shows_progress) {
    crew *team = self->team;
    size_t count = team->job->queries->count, chunk = team->chunk;
    for (;;) {
        size_t first = atomic_fetch_add_explicit(&team->taken, chunk, memory_order_relaxed);
        if (first >= count) return;
        size_t end = count - first > chunk ? first + chunk : count;
        if (!answer_chunk(self, first, end) || (self->out && !write_chunk(self, first, end)))
            return;
        if (!shows_progress) continue;
        pthread_mutex_lock(&team->lock);
        if (!team->failed) show_progress(&team->bar, (double)end / (double)count);
        pthread_mutex_unlock(&team->lock);
    }
}

// Each thread makes its own search, which keeps that memory away from the others'.
static void work(crew *team, bool shows_progress) {
    const wg_grid *grid = wg_view_grid(team->job->view);
    worker self = {.team = team, .search = wg_search_create(grid), .route = wg_route_create(grid)};
    if (team->job->print) self.out = open_memstream(&self.text, &self.text_size);
    if (self.search && self.route && (self.out || !team->job->print))
        take_chunks(&self, shows_progress);
    else
        stop(team, "out of memory");
    if (self.out) fclose(self.out);
    free(self.text);
    wg_route_destroy(self.route);
    wg_search_destroy(self.search);
}

static void *help_out(void *team) {
    work(team, false);
    return NULL;
}

bool run_crew(batch_job *job) {
    size_t count = job->queries->count, bytes = (count / COSTS_A_LINE + 1) * CACHE_LINE;
    job->costs = aligned_alloc(CACHE_LINE, bytes);
    if (!job->costs) return fail_memory();
    memset(job->costs, 0, bytes);

    crew team = {.job = job,
                 .chunk = chunk_size(job),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .turn_passed = PTHREAD_COND_INITIALIZER,
                 .bar = begin_progress("routing")};
    // Results that scroll by are their own progress.
    bool shows_progress = team.bar.visible && !(job->print && isatty(STDOUT_FILENO));
    pthread_t helpers[MOST_THREADS];
    size_t started = 0;
    double began = seconds_now();
    // If the system grants fewer threads, those do all of the work.
    while (started + 1 < job->threads && started + 1 < count &&
           pthread_create(&helpers[started], NULL, help_out, &team) == 0)
        started++;
    work(&team, shows_progress);
    while (started) pthread_join(helpers[--started], NULL);
    job->seconds = seconds_now() - began;
    end_progress(&team.bar);
    return !team.failed;
}

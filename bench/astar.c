#include "astar.h"

#include "measure.h"

#define DIAGONAL 1.4142135623730951

typedef struct node {
    double g;
    int32_t parent;
    uint32_t stamp; // the query's stamp when queued, and one more when closed
} node;

typedef struct entry {
    double f;
    int32_t cell;
} entry;

struct astar {
    int32_t stride; // the arrays have a one-cell wall around them
    float *weights;
    double least_weight;
    node *nodes;
    entry *heap;
    size_t heap_size;
    int32_t *path;
    uint32_t stamp;
};

double octile(double dx, double dy) {
    dx = fabs(dx), dy = fabs(dy);
    return (dx > dy ? dx : dy) + (DIAGONAL - 1) * (dx < dy ? dx : dy);
}

static int32_t cell_at(const astar *search, wg_point point) {
    return ((int32_t)point.y + 1) * search->stride + (int32_t)point.x + 1;
}

astar *astar_create(const float *weights, int32_t width, int32_t height) {
    astar *search = allocate(1, sizeof *search);
    size_t count = (size_t)(width + 2) * (size_t)(height + 2);
    *search = (astar){.stride = width + 2,
                      .weights = allocate(count, sizeof(float)),
                      .least_weight = INFINITY,
                      .nodes = allocate(count, sizeof(node)),
                      .heap = allocate(8 * count, sizeof(entry)),
                      .path = allocate(count, sizeof(int32_t))};
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++, weights++) {
            astar_set(search, (wg_point){x, y}, *weights);
            if (*weights > 0) search->least_weight = fmin(search->least_weight, *weights);
        }
    return search;
}

void astar_destroy(astar *search) {
    free(search->weights);
    free(search->nodes);
    free(search->heap);
    free(search->path);
    free(search);
}

float astar_set(astar *search, wg_point cell, float weight) {
    float *place = &search->weights[cell_at(search, cell)], old = *place;
    *place = weight;
    return old;
}

static void push(astar *search, entry added) {
    entry *heap = search->heap;
    size_t at = search->heap_size++;
    for (; at && added.f <= heap[(at - 1) / 2].f; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static int32_t pop(astar *search) {
    entry *heap = search->heap;
    size_t size = --search->heap_size, at = 0;
    int32_t top = heap[0].cell;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        child += heap[child + 1].f < heap[child].f; // heap[size] still holds the entry being moved
        if (heap[child].f >= heap[size].f) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[size];
    return top;
}

double astar_cost(astar *search, wg_point start, wg_point goal) {
    static const int32_t steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                        {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const float *weights = search->weights;
    node *nodes = search->nodes;
    int32_t stride = search->stride, first = cell_at(search, start), last = cell_at(search, goal);
    uint32_t queued = search->stamp += 2, closed = queued + 1;
    search->heap_size = 0;
    nodes[first] = (node){0, -1, queued};
    push(search, (entry){0, first});
    while (search->heap_size) {
        int32_t at = pop(search);
        if (nodes[at].stamp == closed) continue;
        nodes[at].stamp = closed;
        if (at == last) {
            for (size_t count = 0; at >= 0; at = nodes[at].parent) search->path[count++] = at;
            return nodes[last].g;
        }
        int32_t x = at % stride - last % stride, y = at / stride - last / stride;
        for (int step = 0; step < 8; step++) {
            int32_t dx = steps[step][0], dy = steps[step][1], to = at + dy * stride + dx;
            if (weights[to] == 0 || nodes[to].stamp == closed) continue;
            if (step >= 4 && (weights[at + dx] == 0 || weights[to - dx] == 0)) continue;
            double mean = ((double)weights[at] + weights[to]) / 2;
            double g = nodes[at].g + (step < 4 ? 1 : DIAGONAL) * mean;
            if (nodes[to].stamp == queued && nodes[to].g <= g + 1e-9) continue;
            nodes[to] = (node){g, at, queued};
            push(search, (entry){g + search->least_weight * octile(x + dx, y + dy), to});
        }
    }
    return INFINITY;
}

#include "support/reference.h"

#include "support/unit.h"

#include <math.h>
#include <stdlib.h>

typedef struct problem {
    const wg_view_options *unit;
    const test_query *query;
    test_moves moves;
    const test_map *roomy, *ground;
    size_t size;
} problem;

static bool is_within(test_cell a, test_cell b, double radius) {
    return cell_distance2(a, b) <= radius * radius;
}

static double *no_costs(size_t size) {
    double *costs = test_allocate(size, sizeof *costs);
    for (size_t at = 0; at < size; at++) costs[at] = INFINITY;
    return costs;
}

// ---- Avoiding -----------------------------------------------------------------------------------

static bool under_body(test_cell cell, test_cell corner, int32_t size) {
    return cell.x >= corner.x && cell.x < corner.x + size && cell.y >= corner.y &&
           cell.y < corner.y + size;
}

static bool is_exempt(const test_query *query, test_cell cell, int32_t size) {
    bool exempt = under_body(cell, query->start, size);
    for (size_t goal = 0; goal < query->goal_count; goal++)
        exempt |= under_body(cell, query->goals[goal], size);
    return exempt;
}

static bool body_meets(const test_query *query, const wg_avoid *avoid, test_cell corner,
                       int32_t size) {
    for (int32_t at = 0; at < size * size; at++) {
        test_cell cell = {corner.x + at % size, corner.y + at / size};
        if (is_within(cell, (test_cell){(int32_t)avoid->x, (int32_t)avoid->y}, avoid->radius) &&
            !is_exempt(query, cell, size))
            return true;
    }
    return false;
}

static void apply_avoids(test_map *map, const test_query *query, int32_t size) {
    for (const wg_avoid *avoid = query->avoid; avoid < query->avoid + query->avoid_count; avoid++) {
        for (size_t at = 0; at < map_size(map); at++) {
            if (!body_meets(query, avoid, map_cell(map, at), size)) continue;
            if (isfinite(avoid->weight))
                map->weights[at] *= avoid->weight;
            else if (map->cells[at] != WG_CELL_OUTSIDE)
                map->cells[at] = WG_CELL_WALL;
        }
    }
}

// ---- Ends ---------------------------------------------------------------------------------------

// Marks the cells that an end stands for: itself, or after snapping the nearest open ones. Returns
// whether there are any.
static bool place_end(const problem *task, test_cell end, bool *places) {
    if (map_at(task->ground, end.x, end.y) == WG_CELL_OUTSIDE) return false;
    double least = INFINITY;
    for (size_t at = 0; at < task->size; at++)
        if (task->ground->cells[at] == WG_CELL_OPEN)
            least = fmin(least, cell_distance2(end, map_cell(task->ground, at)));
    if (least > task->query->snap * task->query->snap) return false;
    for (size_t at = 0; at < task->size; at++)
        places[at] = task->ground->cells[at] == WG_CELL_OPEN &&
                     cell_distance2(end, map_cell(task->ground, at)) == least;
    return true;
}

// One round of relaxing every step near `end`, by length and then by cost. Returns whether any
// walk got better.
static bool relax_walks(const problem *task, test_cell end, double *lengths, double *costs) {
    const test_map *ground = task->ground;
    const double most = 2 * task->unit->clearance;
    bool better = false;
    for (int32_t y = end.y - (int32_t)most; y <= end.y + (int32_t)most; y++) {
        for (int32_t x = end.x - (int32_t)most; x <= end.x + (int32_t)most; x++) {
            if (!map_open(ground, x, y) || map_open(task->roomy, x, y)) continue;
            size_t from = map_index(ground, x, y);
            for (int32_t around = 0; around < 9 && isfinite(lengths[from]); around++) {
                test_cell next = {x + around % 3 - 1, y + around / 3 - 1};
                double cost = costs[from] + step_cost(ground, task->moves, (test_cell){x, y}, next);
                double length = lengths[from] + sqrt(cell_distance2((test_cell){x, y}, next));
                if (isinf(cost) || length > most + 1e-9) continue;
                size_t to = map_index(ground, next.x, next.y);
                if (length > lengths[to] + 1e-9 ||
                    (length > lengths[to] - 1e-9 && cost >= costs[to]))
                    continue;
                lengths[to] = length, costs[to] = cost, better = true;
            }
        }
    }
    return better;
}

// Lowers `joins` to the cost of the walk from an open cell to each of its nearest roomy cells.
// Returns whether there are any.
static bool join_end(const problem *task, size_t end, double *joins) {
    double *lengths = no_costs(task->size), *costs = no_costs(task->size), least = INFINITY;
    lengths[end] = costs[end] = 0;
    while (relax_walks(task, map_cell(task->ground, end), lengths, costs)) continue;
    for (size_t at = 0; at < task->size; at++)
        if (task->roomy->cells[at] == WG_CELL_OPEN) least = fmin(least, lengths[at]);
    for (size_t at = 0; at < task->size; at++)
        if (task->roomy->cells[at] == WG_CELL_OPEN && lengths[at] < least + 1e-9)
            joins[at] = fmin(joins[at], costs[at]);
    free(lengths);
    free(costs);
    return isfinite(least);
}

// ---- Goals --------------------------------------------------------------------------------------

typedef struct outcome {
    double *costs; // of ending in each cell
    bool placed, joined;
} outcome;

static outcome try_goal(const problem *task, const bool *starts, const double *costs,
                        test_cell goal) {
    const test_map *map = task->roomy;
    const double within = task->query->within;
    bool *places = test_allocate(task->size, sizeof *places);
    outcome result = {no_costs(task->size), place_end(task, goal, places), within > 0};
    if (!result.placed && within > 0 && map_at(map, goal.x, goal.y) != WG_CELL_OUTSIDE)
        places[map_index(map, goal.x, goal.y)] = true;
    for (size_t place = 0; place < task->size; place++) {
        if (!places[place]) continue;
        if (within == 0) {
            double *joins = no_costs(task->size);
            result.joined |= join_end(task, place, joins);
            for (size_t at = 0; at < task->size; at++)
                result.costs[place] = fmin(result.costs[place], costs[at] + joins[at]);
            free(joins);
        }
        for (size_t at = 0; at < task->size; at++) {
            if (!is_within(map_cell(map, at), map_cell(map, place), within)) continue;
            result.costs[at] = starts[at] ? 0 : fmin(result.costs[at], costs[at]);
        }
    }
    free(places);
    return result;
}

static bool within_limit(const test_query *query, double cost) {
    return isfinite(cost) && cost <= query->max_cost * (1 + 2e-7);
}

// The costs of ending in the cells that can be reached and are nearest to any goal.
static void aim_nearest(const problem *task, const double *costs, outcome *outcomes) {
    const test_query *query = task->query;
    double least = INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t goal = 0; goal < query->goal_count; goal++) {
            for (size_t at = 0; at < task->size; at++) {
                double distance2 = cell_distance2(map_cell(task->roomy, at), query->goals[goal]);
                if (within_limit(query, costs[at])) least = fmin(least, distance2);
                outcomes[goal].costs[at] = distance2 == least ? costs[at] : INFINITY;
            }
        }
    }
}

// Takes the cheapest ends as the answer, if any is within the limit.
static bool choose_ends(const problem *task, const outcome *outcomes, test_answer *answer) {
    double least = INFINITY;
    for (size_t goal = 0; goal < task->query->goal_count; goal++)
        for (size_t at = 0; at < task->size; at++) least = fmin(least, outcomes[goal].costs[at]);
    if (!within_limit(task->query, least)) return false;
    for (size_t goal = 0; goal < task->query->goal_count; goal++)
        for (size_t at = 0; at < task->size; at++)
            answer->ends[goal][at] = costs_agree(outcomes[goal].costs[at], least);
    answer->cost = least;
    return true;
}

// ---- Answers ------------------------------------------------------------------------------------

// Fills in the answer but for its reasons, and says how the first goal fared.
static void solve(const problem *task, test_answer *answer, bool *start_placed, outcome *first) {
    const test_query *query = task->query;
    double *costs = no_costs(task->size);
    bool start_joined = false;
    *start_placed = place_end(task, query->start, answer->starts);
    for (size_t at = 0; at < task->size; at++)
        if (answer->starts[at]) start_joined |= join_end(task, at, costs);
    dijkstra_spread(task->roomy, task->moves, costs);

    outcome outcomes[QUERY_MOST_GOALS] = {{0}};
    for (size_t goal = 0; goal < query->goal_count; goal++)
        outcomes[goal] = try_goal(task, answer->starts, costs, query->goals[goal]);
    *first = (outcome){NULL, outcomes[0].placed, outcomes[0].joined && start_joined};
    if (choose_ends(task, outcomes, answer)) {
        answer->status = WG_FOUND;
    } else if (query->nearest) {
        aim_nearest(task, costs, outcomes);
        if (choose_ends(task, outcomes, answer)) answer->status = WG_PARTIAL;
    }
    for (size_t goal = 0; goal < query->goal_count; goal++) free(outcomes[goal].costs);
    free(costs);
}

static test_answer blank_answer(const problem *task) {
    test_answer answer = {.status = WG_NONE, .cost = INFINITY};
    answer.starts = test_allocate(task->size, sizeof(bool));
    for (size_t goal = 0; goal < QUERY_MOST_GOALS; goal++)
        answer.ends[goal] = test_allocate(task->size, sizeof(bool));
    return answer;
}

static bool reachable_without_clearance(problem task) {
    test_query query = *task.query;
    query.goal_count = 1;
    query.nearest = false;
    task.query = &query;
    task.roomy = task.ground;
    test_answer answer = blank_answer(&task);
    bool start_placed;
    outcome first;
    solve(&task, &answer, &start_placed, &first);
    bool reachable = answer.status == WG_FOUND;
    answer_destroy(&answer);
    return reachable;
}

static unsigned reasons_for_missing(const problem *task, bool start_placed, outcome first) {
    test_cell goal = task->query->goals[0];
    if (!start_placed) return 1U << WG_REASON_START_BLOCKED;
    if (map_at(task->ground, goal.x, goal.y) == WG_CELL_OUTSIDE)
        return 1U << WG_REASON_GOAL_OUTSIDE;
    if (!first.placed && task->query->within == 0) return 1U << WG_REASON_GOAL_BLOCKED;
    // With `within`, a goal on a wall need not be the cause.
    unsigned also = first.placed ? 0 : 1U << WG_REASON_GOAL_BLOCKED;
    if (isfinite(task->query->max_cost)) return also | 1U << WG_REASON_LIMIT;
    bool narrow =
        task->unit->clearance > 0 && (!first.joined || reachable_without_clearance(*task));
    return also | 1U << (narrow ? WG_REASON_TOO_NARROW : WG_REASON_UNREACHABLE);
}

test_answer reference_answer(const test_map *map, const wg_view_options *unit,
                             const test_query *query) {
    test_map roomy = map_for_unit(map, unit);
    apply_avoids(&roomy, query, unit->size);
    test_map ground = map_copy(&roomy);
    for (size_t at = 0; at < map_size(map) && unit->size == 1; at++)
        if (ground.cells[at] == WG_CELL_MARGIN) ground.cells[at] = WG_CELL_OPEN;
    test_moves moves = {unit->diagonal, unit->straight_cost, unit->diagonal_cost};
    problem task = {unit, query, moves, &roomy, &ground, map_size(map)};

    test_answer answer = blank_answer(&task);
    bool start_placed;
    outcome first;
    solve(&task, &answer, &start_placed, &first);
    answer.reasons = answer.status == WG_FOUND ? 1U << WG_REASON_NONE
                                               : reasons_for_missing(&task, start_placed, first);
    answer.roomy = roomy;
    answer.ground = ground;
    return answer;
}

void answer_destroy(test_answer *answer) {
    map_destroy(&answer->roomy);
    map_destroy(&answer->ground);
    free(answer->starts);
    for (size_t goal = 0; goal < QUERY_MOST_GOALS; goal++) free(answer->ends[goal]);
}

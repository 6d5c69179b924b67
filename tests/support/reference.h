// What a query means, by brute force over a plain map. Points, radii and costs are in cells.
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "support/dijkstra.h"

enum { QUERY_MOST_GOALS = 4, QUERY_MOST_AVOIDS = 6 };

typedef struct test_query {
    test_cell start, goals[QUERY_MOST_GOALS];
    size_t goal_count;
    double snap, within;
    double max_cost; // infinite for no limit
    bool nearest;
    wg_avoid avoid[QUERY_MOST_AVOIDS];
    size_t avoid_count;
} test_query;

typedef struct test_answer {
    bool undecided; // equally good walks through the margin give different answers
    wg_status status;
    unsigned reasons; // a bit for each wg_reason that may be given
    double cost;
    test_map roomy;  // as the search sees it: avoided cells are walls, or dearer
    test_map ground; // the same with the margin open
    bool *starts;    // for each cell, whether the route may begin there
    // For each goal and cell, whether the route may end there with that goal.
    bool *ends[QUERY_MOST_GOALS];
} test_answer;

// The start is in the map, and so is each goal unless `nearest` is set.
test_answer reference_answer(const test_map *map, const wg_view_options *unit,
                             const test_query *query);
void answer_destroy(test_answer *answer);

#endif

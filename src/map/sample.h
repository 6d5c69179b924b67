// A source's elements to a grid's cells, a row of cells at a time.
#ifndef WG_MAP_SAMPLE_H
#define WG_MAP_SAMPLE_H

#include "grid/grid.h"
#include "map/reader.h"

typedef enum wg_finding { WG_FINDING_PLAIN, WG_FINDING_WEIGHTED, WG_FINDING_BAD } wg_finding;

// Reads the source and changes nothing. It is WEIGHTED if an element has a weight other than 1;
// unless `whole`, the first such element ends the survey.
wg_finding wg_sample_survey(const wg_reader *reader, const wg_grid *grid, bool whole);

// Writes every cell that is not outside. The planes needed have been reserved. False if a value is
// bad, and the grid is then half written.
bool wg_sample_cells(const wg_reader *reader, wg_grid *grid);

#endif

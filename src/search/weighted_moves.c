#include "search/weighted_moves.h"

static wg_sequel sequel_of_step(wg_diagonal diagonal, wg_xy step) {
    unsigned onward = wg_move_bit(step.x, step.y);
    bool past_corners = diagonal == WG_DIAGONAL_CUT || diagonal == WG_DIAGONAL_ALWAYS;
    if (!step.x && !step.y) return (wg_sequel){.always = ~0U};
    if (diagonal == WG_DIAGONAL_NEVER && step.y)
        return (wg_sequel){.always = onward | WG_MOVES_HORIZONTAL};
    if (step.x && step.y) {
        onward |= wg_move_bit(step.x, 0) | wg_move_bit(0, step.y);
        if (!past_corners) return (wg_sequel){.always = onward};
        return (wg_sequel){onward,
                           {wg_move_bit(-step.x, 0), wg_move_bit(0, -step.y)},
                           {wg_move_bit(-step.x, step.y), wg_move_bit(step.x, -step.y)}};
    }
    wg_sequel sequel = {.always = onward};
    for (int32_t i = 0; i < 2; i++) {
        wg_xy side = {step.y * (2 * i - 1), step.x * (2 * i - 1)};
        unsigned aside = wg_move_bit(side.x, side.y);
        sequel.wall[i] = past_corners ? aside : wg_move_bit(side.x - step.x, side.y - step.y);
        sequel.forced[i] = aside | wg_move_bit(side.x + step.x, side.y + step.y);
    }
    return sequel;
}

void wg_sequels_fill(wg_sequel sequels[WG_MOVE_NUMBERS], wg_diagonal diagonal) {
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++)
            sequels[wg_move_number((wg_xy){dx, dy})] = sequel_of_step(diagonal, (wg_xy){dx, dy});
}

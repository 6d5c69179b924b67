// Lets the bot of bot.h play one level, and draws what it has seen and the way that it went.
//
//     bot [OUT.png [LEVEL]]
#include "bot.h"
#include "bot_game.h"

#include <stdio.h>
#include <stdlib.h>
#include <waygrid/io.h>

enum { MOST_FRAMES = 20000 };

static wg_status draw_walk(bot *player, const wg_point *trail, size_t count, wg_point goal,
                           const char *path) {
    wg_draw_options options;
    wg_draw_options_defaults(&options, sizeof options);
    options.trail = trail, options.trail_count = count;
    options.starts = trail, options.start_count = 1;
    options.goals = &goal, options.goal_count = 1;
    wg_picture *picture = NULL;
    wg_status status = wg_draw(player->view, &options, &picture, &player->error);
    if (status == WG_OK) status = wg_picture_save(picture, path, &player->error);
    wg_picture_destroy(picture);
    return status;
}

int main(int argc, char **argv) {
    static game world;
    static wg_point trail[MOST_FRAMES];
    const char *path = argc > 1 ? argv[1] : "bot.png";
    char *rest = NULL;
    unsigned long level = argc > 2 ? strtoul(argv[2], &rest, 10) : 7;
    if (argc > 3 || path[0] == '-' || (rest && (*rest || rest == argv[2]))) {
        fprintf(stderr, "usage: bot [OUT.png [LEVEL]], where LEVEL is a number\n");
        return 2;
    }
    game_start(&world, (uint32_t)level);

    bot player;
    size_t frames = 0;
    wg_status status = bot_start(&player, LEVEL_WIDTH, LEVEL_HEIGHT, &world.minimap)
                           ? WG_IN_PROGRESS
                           : player.error.status;
    while (status == WG_IN_PROGRESS && frames < MOST_FRAMES) {
        trail[frames++] = (wg_point){world.x, world.y};
        status = bot_think(&player, &world.minimap, world.scroll, world.goal);
        if (status == WG_IN_PROGRESS) game_play(&world, player.steering.direction);
    }

    bool failed = status < 0 || draw_walk(&player, trail, frames, world.goal, path) < 0;
    if (failed)
        fprintf(stderr, "bot: %s\n", player.error.message);
    else
        printf("%s after %lu frames; the walk is drawn in %s\n",
               status == WG_FOUND ? "Arrived" : "Found no way through", (unsigned long)frames,
               path);
    bot_stop(&player);
    return failed ? 2 : status != WG_FOUND;
}

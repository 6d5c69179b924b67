// Guessing which known word a misspelt one was meant to be.
#ifndef WG_OPTIONS_SPELLING_H
#define WG_OPTIONS_SPELLING_H

#include <stddef.h>

typedef struct wg_guess {
    const char *typed;
    const char *best; // NULL while nothing is close; not always terminated
    size_t best_length, best_distance;
} wg_guess;

wg_guess wg_guess_start(const char *typed);
void wg_guess_offer(wg_guess *guess, const char *word, size_t length);

#endif

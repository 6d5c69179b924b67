#include "options/spelling.h"

#include "waygrid/waygrid.h"

#include <string.h>

enum { LONGEST_GUESS = 24 };

static bool is_small_letter(char character) { return character >= 'a' && character <= 'z'; }

static int folded_letter(char character) {
    if (character == '_') return '-';
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool letters_alike(char a, char b) { return folded_letter(a) == folded_letter(b); }

// How many letters must be added, dropped, changed or swapped with a neighbour.
static size_t spelling_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) edits[i][0] = i;
    for (size_t j = 0; j <= b_length; j++) edits[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t least = edits[i - 1][j - 1] + !letters_alike(a[i - 1], b[j - 1]);
            if (edits[i - 1][j] < least) least = edits[i - 1][j] + 1;
            if (edits[i][j - 1] < least) least = edits[i][j - 1] + 1;
            if (i > 1 && j > 1 && letters_alike(a[i - 1], b[j - 2]) &&
                letters_alike(a[i - 2], b[j - 1]) && edits[i - 2][j - 2] < least)
                least = edits[i - 2][j - 2] + 1;
            edits[i][j] = least;
        }
    }
    return edits[a_length][b_length];
}

wg_guess wg_guess_start(const char *typed) {
    return (wg_guess){typed + strspn(typed, "-"), NULL, 0, SIZE_MAX};
}

void wg_guess_offer(wg_guess *guess, const char *word, size_t length) {
    size_t typed_length = strlen(guess->typed);
    if (typed_length > LONGEST_GUESS || length > LONGEST_GUESS) return;
    size_t distance = spelling_distance(guess->typed, typed_length, word, length);
    // A word cut short or run on, such as "diag" or "smoothed", is close however much is missing.
    size_t shared = typed_length < length ? typed_length : length;
    bool close = distance <= (length + 1) / 3 ||
                 (shared >= 3 && spelling_distance(guess->typed, shared, word, shared) == 0);
    if (close && distance < guess->best_distance)
        *guess = (wg_guess){guess->typed, word, length, distance};
}

void wg_message_respell(char *message) {
    if (!message) return;
    char *to = message, previous = ' ';
    for (const char *from = message; *from;) {
        // Dashes inside a word or after a quote are the user's own text, such as a file's name.
        if ((previous == ' ' || previous == '(') && from[0] == '-' && from[1] == '-' &&
            is_small_letter(from[2])) {
            for (from += 2; is_small_letter(*from) || (*from == '-' && is_small_letter(from[1]));
                 from++)
                *to++ = (char)(*from == '-' ? '_' : *from);
            previous = '_';
        } else {
            previous = *to++ = *from++;
        }
    }
    *to = '\0';
}

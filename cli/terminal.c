#define _POSIX_C_SOURCE 200809L
#include "print.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

terminal output_terminal(void) {
    terminal screen = {.present = isatty(STDOUT_FILENO), .columns = 80};
    if (!screen.present) return screen;
    const char *no_color = getenv("NO_COLOR"), *kind = getenv("TERM");
    screen.color = !(no_color && *no_color) && kind && strcmp(kind, "dumb") != 0;
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col) screen.columns = size.ws_col;
    return screen;
}

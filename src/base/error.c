#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void wg_set_error(wg_error *error, wg_status status, const char *format, ...) {
    if (!error) return;
    // Formatted apart, so that an argument may be the error's own message.
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(text, sizeof text, format, arguments) < 0) text[0] = '\0';
    va_end(arguments);
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) at[0] = at[1] = '?'; // C1 controls
        if (*at < ' ' || *at == 0x7f) *at = '?';
    }
    error->status = status;
    error->system_error = 0;
    memcpy(error->message, text, strlen(text) + 1);
}

wg_status wg_check_weight(const char *name, double weight, wg_error *error) {
    // 0.01 as a float lies just under 0.01, and is meant as the same weight.
    if (weight >= (float)WG_MIN_WEIGHT && weight <= WG_MAX_WEIGHT) return WG_OK;
    return WG_FAIL(error, WG_ERROR_ARGUMENT, "%s must be from 0.01 to 10000, not %s", name,
                   wg_number_write(weight).text);
}

// Filling in the caller's error, and the checks that many options share.
#ifndef WG_BASE_ERROR_H
#define WG_BASE_ERROR_H

#include "base/compiler.h"
#include "waygrid/waygrid.h"

// Control characters become '?', so that users' text keeps the message one harmless line.
void wg_set_error(wg_error *error, wg_status status, const char *format, ...) WG_PRINTF(3, 4);

// Evaluates to `status`, where the compiler and the analyser can see it.
#define WG_FAIL(error, status, ...) (wg_set_error(error, status, __VA_ARGS__), (status))
#define WG_FAIL_MEMORY(error) WG_FAIL(error, WG_ERROR_MEMORY, "out of memory")

// Returns from the calling function if `call` gives an error.
#define WG_TRY(call)                                                                               \
    do {                                                                                           \
        wg_status tried_ = (call);                                                                 \
        if (WG_UNLIKELY(tried_ < 0)) return tried_;                                                \
    } while (0)

// `name` opens the message, such as "--clearance".
wg_status wg_check_length(const char *name, double length, wg_error *error);
wg_status wg_check_point(const char *name, wg_point point, wg_error *error);
wg_status wg_check_weight(const char *name, double weight, wg_error *error);

#endif

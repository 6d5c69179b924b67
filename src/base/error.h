// Filling in the caller's error, and the checks that many options share.
#ifndef WG_BASE_ERROR_H
#define WG_BASE_ERROR_H

#include "base/compiler.h"
#include "base/number.h"
#include "waygrid/waygrid.h"

#include <float.h>
#include <math.h>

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
WG_INLINE wg_status wg_check_length(const char *name, double length, wg_error *error) {
    if (WG_LIKELY(length >= 0 && length <= DBL_MAX)) return WG_OK;
    return WG_FAIL(error, WG_ERROR_ARGUMENT, "%s must be a finite number, 0 or more, not %s", name,
                   wg_number_write(length).text);
}

WG_INLINE wg_status wg_check_point(const char *name, wg_point point, wg_error *error) {
    if (WG_LIKELY(fabs(point.x) <= DBL_MAX && fabs(point.y) <= DBL_MAX)) return WG_OK;
    return WG_FAIL(error, WG_ERROR_ARGUMENT, "%s must be two finite numbers, not %s,%s", name,
                   wg_number_write(point.x).text, wg_number_write(point.y).text);
}

wg_status wg_check_weight(const char *name, double weight, wg_error *error);

#endif

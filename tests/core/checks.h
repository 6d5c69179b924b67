// cmocka with the headers that it needs, and assertions on the library's errors.
#ifndef TESTS_CORE_CHECKS_H
#define TESTS_CORE_CHECKS_H

#include "waygrid/waygrid.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_says(text, part)                                                                    \
    do {                                                                                           \
        if (!strstr(text, part)) fail_msg("\"%s\" does not say \"%s\"", text, part);               \
    } while (0)

// `call` fills in a wg_error named `error`.
#define assert_refused(call, expected, part)                                                       \
    do {                                                                                           \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(error.status, expected);                                                  \
        assert_says(error.message, part);                                                          \
    } while (0)

#endif

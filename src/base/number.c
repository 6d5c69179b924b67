#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// No digit after the 768th can change how a double rounds, beyond being zero or not.
enum { DECIMAL_DIGITS_KEPT = 768, DECIMAL_EXPONENT_CAP = 100000 };

// The value is the whole number in `digits` times ten to the `exponent`.
typedef struct decimal_number {
    char digits[DECIMAL_DIGITS_KEPT + 16];
    size_t count;
    int64_t exponent;
} decimal_number;

static bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

static size_t skip_number_word(const char *text, size_t length, const char *word) {
    size_t at = 0;
    for (; word[at]; at++)
        if (at == length || (text[at] | 0x20) != word[at]) return 0;
    return at;
}

static size_t read_decimal_digits(const char *text, size_t length, decimal_number *number) {
    size_t at = 0;
    bool after_point = false;
    for (; at < length; at++) {
        if (text[at] == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!is_decimal_digit(text[at])) break;
        number->exponent -= after_point;
        if (number->count == 0 && text[at] == '0') continue;
        if (number->count <= DECIMAL_DIGITS_KEPT) {
            number->digits[number->count++] = text[at];
        } else {
            number->exponent++;
            if (text[at] != '0') number->digits[DECIMAL_DIGITS_KEPT] = '1';
        }
    }
    return at > (size_t)after_point ? at : 0;
}

static size_t read_decimal_exponent(const char *text, size_t length, decimal_number *number) {
    if (length < 2 || (text[0] | 0x20) != 'e') return 0;
    size_t first = text[1] == '-' || text[1] == '+' ? 2 : 1, at = first;
    int64_t exponent = 0;
    for (; at < length && is_decimal_digit(text[at]); at++)
        if (exponent < INT64_MAX / 100) exponent = exponent * 10 + (text[at] - '0');
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return at > first ? at : 0;
}

static double decimal_value(decimal_number *number) {
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    while (number->count && number->digits[number->count - 1] == '0')
        number->count--, number->exponent++;
    if (number->count == 0 || number->exponent < -DECIMAL_EXPONENT_CAP) return 0;
    if (number->exponent > DECIMAL_EXPONENT_CAP) return INFINITY;
    int exponent = (int)number->exponent;
    if (number->count <= DBL_DIG && abs(exponent) <= 22) {
        // Both operands are exact, so the one rounding is the right one.
        double whole = 0;
        for (size_t i = 0; i < number->count; i++) whole = whole * 10 + (number->digits[i] - '0');
        return exponent < 0 ? whole / tens[-exponent] : whole * tens[exponent];
    }
    // Text with no decimal point reads alike in every locale.
    (void)snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%d",
                   exponent);
    return strtod(number->digits, NULL);
}

size_t wg_number_read(const char *text, size_t length, double *value) {
    if (length == 0) return 0;
    size_t sign = text[0] == '-' || text[0] == '+';
    const char *rest = text + sign;
    length -= sign;

    decimal_number number;
    number.count = 0;
    number.exponent = 0;
    double magnitude = INFINITY;
    size_t used = read_decimal_digits(rest, length, &number);
    if (used) {
        used += read_decimal_exponent(rest + used, length - used, &number);
        magnitude = decimal_value(&number);
    } else if (skip_number_word(rest, length, "nan")) {
        used = 3;
        magnitude = NAN;
    } else {
        used = skip_number_word(rest, length, "infinity");
        if (!used) used = skip_number_word(rest, length, "inf");
        if (!used) return 0;
    }
    *value = text[0] == '-' ? -magnitude : magnitude;
    return sign + used;
}

wg_number_text wg_number_write(double value) {
    wg_number_text written = {"nan"};
    if (isnan(value)) return written;
    if (isinf(value)) return value < 0 ? (wg_number_text){"-inf"} : (wg_number_text){"inf"};
    for (int digits = DBL_DIG; digits <= DBL_DIG + 2; digits++) {
        char local[48];
        (void)snprintf(local, sizeof local, "%.*g", digits, value);
        // The locale's decimal point, of one byte or several, is all that is none of these.
        size_t length = 0;
        for (const char *at = local; *at; at++) {
            if (strchr("0123456789+-e", *at))
                written.text[length++] = *at;
            else if (length && written.text[length - 1] != '.')
                written.text[length++] = '.';
        }
        written.text[length] = '\0';
        double back = 0;
        if (wg_number_read(written.text, length, &back) && back == value) break;
    }
    return written;
}

// The number reader against the C library's in the "C" locale, and the writer against the reader.
#include "base/number.h"
#include "checks.h"
#include "support/random.h"

static void assert_read_as_strtod(const char *text) {
    char *end;
    double expected = strtod(text, &end), value = 0;
    size_t length = strlen(text);
    // With no terminator, so that a sanitizer sees any read past the end.
    char *bare = malloc(length + 1);
    memmove(bare + 1, text, length); // NOLINT(bugprone-not-null-terminated-result)
    size_t used = wg_number_read(bare + 1, length, &value);
    free(bare);
    bool same =
        isnan(expected) ? isnan(value) : value == expected && !signbit(value) == !signbit(expected);
    if (used != (size_t)(end - text) || !same)
        fail_msg("'%s' gave %.17g from %zu", text, value, used);
}

static void edge_cases_are_read_exactly(void **state) {
    (void)state;
    static const char *const texts[] = {"",
                                        "-",
                                        "+",
                                        ".",
                                        "-.",
                                        "e5",
                                        "0",
                                        "-0",
                                        "5.",
                                        ".5",
                                        "1e",
                                        "1e+",
                                        "1.0e+00",
                                        "1E3x",
                                        "1..2",
                                        "--1",
                                        "inf",
                                        "-Infinity",
                                        "infin",
                                        "NaN",
                                        "na",
                                        "1e309",
                                        "1e-400",
                                        "4.9e-324",
                                        "1.7976931348623157e308",
                                        "9007199254740993",
                                        "1e99999999999999999999",
                                        "0e999999999999",
                                        "1e23",
                                        "000.00100",
                                        "1,5"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_read_as_strtod(texts[i]);

    // A tie that only a digit a thousand places on can break.
    char text[1100];
    sprintf(text, "9007199254740993.%01000d", 1);
    assert_read_as_strtod(text);
    sprintf(text, "0.%01000de1002", 7);
    assert_read_as_strtod(text);
}

static void random_numbers_survive_a_round_trip(void **state) {
    (void)state;
    test_random random = {3};
    for (int i = 0; i < 20000; i++) {
        uint64_t bits = random_bits(&random);
        double value, back = 0;
        memcpy(&value, &bits, sizeof value);
        if (i % 2 || isnan(value)) value = random_real(&random, -1000, 1000);
        char text[64];
        snprintf(text, sizeof text, "%.*g", random_int(&random, 1, 25), value);
        assert_read_as_strtod(text);
        wg_number_text written = wg_number_write(value);
        assert_int_equal(wg_number_read(written.text, strlen(written.text), &back),
                         strlen(written.text));
        assert_true(back == value);
    }
    assert_string_equal(wg_number_write(0.1).text, "0.1");
    assert_string_equal(wg_number_write(4294967295.0).text, "4294967295");
    assert_string_equal(wg_number_write(-INFINITY).text, "-inf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_are_read_exactly),
        cmocka_unit_test(random_numbers_survive_a_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

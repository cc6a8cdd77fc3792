/* The exact sign on which a terrain's rays rest. */

#include "core/random.h"
#include "support/test.h"
#include "terrain/query/sight.h"

TEST(a_product_and_its_error_add_up_to_the_true_product)
{
    random_stream random = {1};

    for (int i = 0; i < 100000; i++) {
        double a = ldexp(random_between(&random, -1, 1), i % 120 - 60);
        double b = random_between(&random, -1e9, 1e9);

        assert_true(product_error(a, b) == fma(a, b, -(a * b)));
    }
}

TEST(products_that_round_alike_still_have_an_order)
{
    vec3 from = {1 + 0x1p-30, 1, 0}, to = {1, 1 - 0x1p-30, 0};

    assert_true(swept_area(from, to) == -0x1p-60);
    assert_true(swept_area(to, from) == 0x1p-60);
    assert_true(swept_area(from, from) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_product_and_its_error_add_up_to_the_true_product),
        cmocka_unit_test(products_that_round_alike_still_have_an_order),
    };

    return RUN_TESTS(tests);
}

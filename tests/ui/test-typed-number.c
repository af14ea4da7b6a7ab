#include "common/typed-number.h"

static double parsed(const char *text, bool is_whole)
{
    g_autoptr(GError) error = NULL;
    double value = 0;
    typed_number_parse(text, "m/s", is_whole, &value, &error);
    g_assert_no_error(error);
    return value;
}

static void assert_refused(const char *text, bool is_whole, const char *cause)
{
    g_autoptr(GError) error = NULL;
    double value = 0;
    g_assert_false(typed_number_parse(text, "m/s", is_whole, &value, &error));
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_accepts(void)
{
    g_assert_cmpfloat(parsed("2.5", false), ==, 2.5);
    g_assert_cmpfloat(parsed(" 2,5 ", false), ==, 2.5);
    g_assert_cmpfloat(parsed(",5", false), ==, 0.5);
    g_assert_cmpfloat(parsed("0,125", false), ==, 0.125);
    g_assert_cmpfloat(parsed("1.125", false), ==, 1.125);
    g_assert_cmpfloat(parsed("\u22123 m/s", false), ==, -3);
    g_assert_cmpfloat(parsed("1e3", true), ==, 1000);
}

static void test_refuses(void)
{
    assert_refused("", false, "Type a number");
    assert_refused("fast", false, "not a number");
    assert_refused("nan", false, "not a number");
    assert_refused("3 km/h", false, "not a number");
    assert_refused("1,500", false, "two ways");
    assert_refused("10.000", true, "two ways");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typed-number/accepts", test_accepts);
    g_test_add_func("/typed-number/refuses", test_refuses);
    return g_test_run();
}

// A mistake in a template stops the program, rather than leaving a gap in a user's code.
#include "export/template.h"

static char *filled(const char *template)
{
    g_autoptr(json_t) values = json_pack("{s:b, s:b}", "on", true, "off", false);
    return template_fill(template, values, &JS_SYNTAX);
}

static void test_known_sections(void)
{
    g_autofree char *text = filled("{{#on}}a{{/on}}{{#off}}b{{/off}}{{^off}}c{{/off}}");
    g_assert_cmpstr(text, ==, "ac");
}

static void test_misspelled(gconstpointer template)
{
    if (g_test_subprocess()) {
        g_free(filled(template));
        return;
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_failed();
    g_test_trap_assert_stderr("*unknown*onn*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/template/known-sections", test_known_sections);
    g_test_add_data_func("/template/misspelled/section", "{{#onn}}a{{/onn}}", test_misspelled);
    g_test_add_data_func("/template/misspelled/inverse", "{{^onn}}a{{/onn}}", test_misspelled);
    g_test_add_data_func("/template/misspelled/part", "{{>onn}}", test_misspelled);
    return g_test_run();
}

#include "common/typed-number.h"

#include <glib/gi18n.h>

NumberText typed_number_format(double value)
{
    NumberText number;
    g_snprintf(number.text, sizeof number.text, "%.10g", value);
    return number;
}

static bool may_separate_thousands(const char *text, bool is_whole)
{
    if (!g_regex_match_simple("^[-+]?[1-9][0-9]{0,2}([.,][0-9]{3})+$", text, 0, 0))
        return false;
    char decimal_mark = typed_number_format(0.5).text[1];
    const char *mark = strpbrk(text, ".,");
    return is_whole || *mark != decimal_mark || strpbrk(mark + 1, ".,");
}

bool typed_number_parse(const char *text, const char *unit, bool is_whole, double *value,
                        GError **error)
{
    g_autoptr(GString) typed = g_string_new(text);
    g_string_replace(typed, "\u2212", "-", 0);
    char *number = g_strstrip(typed->str);
    if (g_str_has_suffix(number, unit))
        number[strlen(number) - strlen(unit)] = '\0';
    g_strchomp(number);

    g_autofree char *quoted = text_quoted(text);
    if (!*number)
        return input_fail(error, _("Type a number."));
    if (may_separate_thousands(number, is_whole))
        return input_fail(error, _("%s can be read two ways. Type it like 1500 or %s."), quoted,
                          typed_number_format(1.5).text);
    if (!number_parse(g_strdelimit(number, ",", '.'), value, NULL))
        return input_fail(error, _("%s is not a number."), quoted);
    return true;
}

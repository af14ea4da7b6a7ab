#include "cli/table.h"

enum { MAX_COLUMNS = 16, GAP = 3 };

GPtrArray *table_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void table_add(GPtrArray *table, const char *first, ...)
{
    char **cells = g_new0(char *, MAX_COLUMNS + 1);
    va_list rest;
    va_start(rest, first);
    const char *cell = first;
    for (int column = 0; cell && column < MAX_COLUMNS; column++, cell = va_arg(rest, const char *))
        cells[column] = g_strdup(cell);
    va_end(rest);
    g_ptr_array_add(table, cells);
}

void table_add_cells(GPtrArray *table, char **cells)
{
    g_ptr_array_add(table, g_strdupv(cells));
}

static int text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

void table_append(GString *out, const GPtrArray *table)
{
    // The last cell of a line needs no padding, so it may run on.
    int widths[MAX_COLUMNS] = {0};
    for (guint line = 0; line < table->len; line++) {
        char **cells = table->pdata[line];
        for (int column = 0; cells[column + 1]; column++)
            widths[column] = MAX(widths[column], text_width(cells[column]));
    }
    for (guint line = 0; line < table->len; line++) {
        char **cells = table->pdata[line];
        for (int column = 0; cells[column]; column++) {
            int padding = cells[column + 1] ? widths[column] + GAP - text_width(cells[column]) : 0;
            g_string_append_printf(out, "%s%*s", cells[column], padding, "");
        }
        while (out->len > 0 && out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

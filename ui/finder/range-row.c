#include "finder/range-row.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "finder/defaults.h"
#include "finder/follow.h"
#include "finder/form.h"
#include "finder/item-picker.h"
#include "scene/text.h"

struct _SlRangeRow {
    GtkBox parent;
    SlDocument *document;
    SlItemPicker *picker;
    GtkEntry *low, *high;
    GtkLabel *unit, *now;
};

G_DEFINE_FINAL_TYPE(SlRangeRow, sl_range_row, GTK_TYPE_BOX)

static void show_present_value(SlRangeRow *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    Address address = sl_item_picker_get_address(self->picker);
    double value = address_get(scene, address);
    g_autofree char *now = value == 0 && setting_zero_is_unlimited(address.setting)
                               ? g_strdup(_("now no limit"))
                               : g_strdup_printf(_("now %s"), figure_plain(value).text);
    label_update(self->now, now);
}

static void fill_in(SlRangeRow *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    Range range = likely_range(scene, sl_item_picker_get_address(self->picker));
    form_entry_set(self->low, range.low);
    form_entry_set(self->high, range.high);
    gtk_label_set_text(self->unit, quantity_symbol(range.address.setting->quantity, scene->units));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->picker), _(range.address.setting->help));
    show_present_value(self);
}

static void sl_range_row_class_init(SlRangeRowClass *class) {}

static void sl_range_row_init(SlRangeRow *self) {}

static GtkWidget *range_row_new(SlDocument *document, Address address)
{
    SlRangeRow *self = g_object_new(SL_TYPE_RANGE_ROW, NULL);
    self->document = document;
    self->picker = sl_item_picker_new_for_address(document, address);
    g_signal_connect_swapped(self->picker, "picked", G_CALLBACK(fill_in), self);

    GtkBox *line = form_row_fill(self, self->picker, _("Remove Setting"));
    self->low = form_entry_new(_("Lowest value"));
    self->high = form_entry_new(_("Highest value"));
    gtk_box_append(line, GTK_WIDGET(self->low));
    form_add_word(line, _("to"));
    gtk_box_append(line, GTK_WIDGET(self->high));
    self->unit = form_add_word(line, "");
    self->now = form_add_word(line, "");
    g_object_set(self->now, "hexpand", TRUE, "xalign", 1.0F, "margin-end", 6, NULL);
    fill_in(self);
    return GTK_WIDGET(self);
}

void range_rows_add(GtkBox *rows, SlDocument *document, int group)
{
    Ranges taken = {0};
    for (GtkWidget *row = first_row(rows); row; row = next_row(row))
        taken.items[taken.count++].address = sl_item_picker_get_address(SL_RANGE_ROW(row)->picker);
    Address address = likely_address(sl_document_get_scene(document), group, &taken);
    gtk_box_append(rows, range_row_new(document, address));
}

void range_rows_set(GtkBox *rows, SlDocument *document, const Ranges *ranges, const Scene *other)
{
    box_clear(rows);
    for (int i = 0; i < ranges->count; i++) {
        Range range = ranges->items[i];
        if (!address_follow(other, sl_document_get_scene(document), &range.address))
            continue;
        GtkWidget *row = range_row_new(document, range.address);
        form_entry_set(SL_RANGE_ROW(row)->low, range.low);
        form_entry_set(SL_RANGE_ROW(row)->high, range.high);
        gtk_box_append(rows, row);
    }
}

void range_rows_follow(GtkBox *rows, const Scene *before)
{
    for (GtkWidget *row = first_row(rows), *next = NULL; row; row = next) {
        next = next_row(row);
        if (sl_item_picker_follow(SL_RANGE_ROW(row)->picker, before))
            show_present_value(SL_RANGE_ROW(row));
        else
            gtk_box_remove(rows, row);
    }
}

static bool read_end(SlRangeRow *self, GtkEntry *entry, double *value, GError **error)
{
    const Setting *setting = sl_item_picker_get_address(self->picker).setting;
    return form_entry_read(entry, gtk_label_get_text(self->unit), setting->kind == SETTING_INTEGER,
                           value, error) &&
           (setting_check(setting, *value, error) || form_entry_blame(entry));
}

bool range_rows_read(GtkBox *rows, const Scene *scene, Ranges *ranges, GError **error)
{
    for (GtkWidget *row = first_row(rows); row; row = next_row(row)) {
        SlRangeRow *self = SL_RANGE_ROW(row);
        Range range = {sl_item_picker_get_address(self->picker), .steps = 1};
        const Scene *own = sl_document_get_scene(self->document);
        g_autofree char *label = address_label(own, range.address);
        if (!address_follow(own, scene, &range.address))
            return input_fail(error, _("%s does not act while a stand-in drives."), label);
        if (!read_end(self, self->low, &range.low, error) ||
            !read_end(self, self->high, &range.high, error) ||
            !ranges_add(ranges, scene, range, error))
            return false;
    }
    return true;
}

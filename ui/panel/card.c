#include "panel/card.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/setting-row.h"

typedef struct {
    SlDocument *document;
    int owner;
    SettingList settings;
    GtkBox *heading, *basic, *advanced;
    GtkToggleButton *fold, *more;
    GtkLabel *title, *more_title;
} SlCardPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(SlCard, sl_card, GTK_TYPE_BOX)

/// The switch for a whole behavior is in its heading.
static bool has_row(const Setting *setting, bool advanced)
{
    return setting->advanced == advanced && !setting->hidden &&
           !g_str_equal(setting->key, "enabled");
}

static void refresh_rows(SlCardPrivate *card, GtkBox *rows, bool advanced)
{
    if (!gtk_widget_get_first_child(GTK_WIDGET(rows)))
        for (SettingList list = card->settings; *list; list++)
            if (has_row(*list, advanced))
                gtk_box_append(rows,
                               sl_setting_row_new((Field){card->document, card->owner, *list}));
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(rows)); row;
         row = gtk_widget_get_next_sibling(row))
        sl_setting_row_refresh(SL_SETTING_ROW(row));
}

void sl_card_refresh(SlCard *self)
{
    SlCardPrivate *card = sl_card_get_instance_private(self);
    if (!gtk_toggle_button_get_active(card->fold))
        return;
    refresh_rows(card, card->basic, false);
    if (gtk_toggle_button_get_active(card->more))
        refresh_rows(card, card->advanced, true);
}

void sl_card_set_settings(SlCard *self, SlDocument *document, int owner, SettingList settings)
{
    SlCardPrivate *card = sl_card_get_instance_private(self);
    card->document = document;
    card->owner = owner;
    card->settings = settings;

    g_autoptr(GString) labels = g_string_new(NULL);
    for (; *settings; settings++)
        if (has_row(*settings, true))
            g_string_append_printf(labels, "%s%s", labels->len ? " · " : "", _((*settings)->label));
    gtk_label_set_text(card->more_title, labels->str);
    gtk_widget_set_visible(GTK_WIDGET(card->more), labels->len > 0);
    widget_set_name(card->more, _("More Settings"));
}

void sl_card_set_title(SlCard *self, const char *title)
{
    SlCardPrivate *card = sl_card_get_instance_private(self);
    if (label_update(card->title, title))
        widget_set_name(card->fold, title);
}

void sl_card_add_control(SlCard *self, GtkWidget *control)
{
    SlCardPrivate *card = sl_card_get_instance_private(self);
    gtk_box_append(card->heading, control);
}

void sl_card_set_open(SlCard *self, bool open)
{
    SlCardPrivate *card = sl_card_get_instance_private(self);
    gtk_toggle_button_set_active(card->fold, open);
}

static void sl_card_class_init(SlCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/panel/card.ui");
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, heading);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, basic);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, advanced);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, fold);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, more);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, title);
    gtk_widget_class_bind_template_child_private(widget_class, SlCard, more_title);
    gtk_widget_class_bind_template_callback(widget_class, sl_card_refresh);
    style_add_resource("/app/steerlab/panel/panel.css");
}

static void sl_card_init(SlCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *sl_card_new(SlDocument *document, int owner, SettingList settings, const char *title)
{
    SlCard *self = g_object_new(SL_TYPE_CARD, NULL);
    sl_card_set_settings(self, document, owner, settings);
    sl_card_set_title(self, title);
    return GTK_WIDGET(self);
}

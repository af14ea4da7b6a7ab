#include "panel/setting-row.h"

#include <glib/gi18n.h>

#include "common/typed-number.h"
#include "common/widgets.h"
#include "panel/chooser.h"
#include "panel/number-entry.h"
#include "panel/slider.h"

struct _SlSettingRow {
    GtkBox parent;
    Field field;
    GtkBox *header, *body;
    GtkLabel *title, *note, *help, *original;
    GtkWidget *reset;
    // Only those that the kind of setting needs; a point has two of each.
    GtkWidget *entries[2], *sliders[2], *units[2];
    GtkDropDown *chooser;
    GtkCheckButton *check;
    bool is_phrase;
};

G_DEFINE_FINAL_TYPE(SlSettingRow, sl_setting_row, GTK_TYPE_BOX)

static void on_reset(SlSettingRow *self)
{
    field_reset(&self->field);
}

static void on_checked(SlSettingRow *self)
{
    bool is_on = gtk_check_button_get_active(self->check);
    if (is_on != (field_get_number(&self->field) != 0))
        field_set_number(&self->field, is_on, NULL);
}

/// The help of a target would only repeat its label, and the room is better spent on sliders.
static bool shows_help(const SlSettingRow *self)
{
    return self->field.setting->kind != SETTING_TARGET && !self->is_phrase;
}

static double top_speed(const Field *field)
{
    return field_scene(field)->groups[field_address(field).group].preset.body.max_speed;
}

static bool is_capped(const Field *field)
{
    return field->setting->nullable && field_get_number(field) > top_speed(field);
}

static const char *find_help(const Field *field)
{
    const Setting *setting = field->setting;
    if (is_capped(field))
        return _("Raise the body's top speed to go faster.");
    const char *of_choice = setting->kind == SETTING_CHOICE
                                ? setting->choices[(int)field_get_number(field)].help
                                : NULL;
    return _(of_choice ? of_choice : setting->help);
}

static void show_complaint(SlSettingRow *self, const char *complaint)
{
    label_update(self->help, complaint ? complaint : find_help(&self->field));
    widget_set_css_class(self->help, "error", complaint != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->help), complaint || shows_help(self));
}

static Field part_of(const SlSettingRow *self, int part)
{
    Field field = self->field;
    field.part = part;
    return field;
}

static void add_entry(SlSettingRow *self, GtkBox *line, int part)
{
    self->entries[part] = sl_number_entry_new(part_of(self, part));
    g_signal_connect_swapped(self->entries[part], "complaint", G_CALLBACK(show_complaint), self);
    gtk_box_append(line, self->entries[part]);
    self->units[part] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "css-classes",
                                     (const char *[]){"caption", "unit", NULL}, NULL);
    gtk_box_append(line, self->units[part]);
}

static void add_slider(SlSettingRow *self, GtkBox *line, int part)
{
    self->sliders[part] = sl_slider_new(part_of(self, part));
    gtk_box_append(line, self->sliders[part]);
}

static GtkBox *add_line(SlSettingRow *self)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(self->body, line);
    return GTK_BOX(line);
}

static void add_part_label(SlSettingRow *self, GtkBox *line, int part, const char *css_class)
{
    Field field = part_of(self, part);
    gtk_box_append(line,
                   g_object_new(GTK_TYPE_LABEL, "label", field_part_label(&field), "xalign", 0.0F,
                                "css-classes", (const char *[]){"caption", css_class, NULL}, NULL));
}

static void add_point(SlSettingRow *self)
{
    for (int part = 0; part < 2; part++) {
        GtkBox *line = add_line(self);
        add_part_label(self, line, part, "part");
        add_slider(self, line, part);
        add_entry(self, line, part);
    }
}

static void add_target_point(SlSettingRow *self)
{
    GtkBox *line = add_line(self);
    gtk_widget_set_halign(GTK_WIDGET(line), GTK_ALIGN_END);
    gtk_widget_set_margin_top(GTK_WIDGET(line), 4);
    for (int part = 0; part < 2; part++) {
        add_part_label(self, line, part, "dim-label");
        add_entry(self, line, part);
    }
}

static void add_controls(SlSettingRow *self)
{
    SettingKind kind = self->field.setting->kind;
    if (kind == SETTING_NUMBER || kind == SETTING_INTEGER) {
        add_entry(self, self->header, 0);
        add_slider(self, self->body, 0);
    } else if (kind == SETTING_SWITCH) {
        self->check = GTK_CHECK_BUTTON(gtk_check_button_new());
        widget_set_name(self->check, _(self->field.setting->label));
        g_signal_connect_swapped(self->check, "toggled", G_CALLBACK(on_checked), self);
        gtk_box_append(self->header, GTK_WIDGET(self->check));
    } else if (kind == SETTING_POINT) {
        add_point(self);
    } else {
        self->chooser = chooser_new(&self->field);
        gtk_box_append(self->header, GTK_WIDGET(self->chooser));
    }
}

/// Why the setting has no effect, or not its full one; otherwise NULL.
static char *make_warning(const Field *field)
{
    const Setting *setting = field->setting;
    const Scene *scene = field_scene(field);
    if (setting->kind == SETTING_PATH && scene->n_paths == 0)
        return g_strdup(_("Draw one on the canvas"));
    if (setting->kind == SETTING_TARGET && !setting->zero_label &&
        ((Target *)field_value(field, scene))->kind == TARGET_NONE)
        return g_strdup(_("Idle without one"));
    if (g_str_equal(setting->key, "scatter") && !scene->groups[field_address(field).group].at)
        return g_strdup(_("Only for placed agents"));
    if (!is_capped(field))
        return NULL;
    return g_strdup_printf(_("Capped at %s %s"), typed_number_format(top_speed(field)).text,
                           field_unit(field));
}

/// What a value means beyond its number.
static const char *find_note(const Field *field)
{
    const Setting *setting = field->setting;
    if (field_is_null(field))
        return _("Follows top speed");
    if (setting->kind == SETTING_NUMBER && setting->zero_label && field_get_number(field) == 0)
        return _(setting->zero_label);
    return "";
}

static void refresh_reset(SlSettingRow *self)
{
    g_autofree char *original = field_describe_original(&self->field);
    gtk_widget_set_visible(self->reset, original != NULL);
    g_autofree char *label = original ? g_strdup_printf(_("was %s"), original) : NULL;
    if (label && label_update(self->original, label)) {
        g_autofree char *tooltip = g_strdup_printf(_("Go back to the saved value: %s"), original);
        gtk_widget_set_tooltip_text(self->reset, tooltip);
    }
}

void sl_setting_row_refresh(SlSettingRow *self)
{
    const Field *field = &self->field;
    if (field->setting->kind == SETTING_TARGET) {
        bool is_point = ((Target *)field_value(field, field_scene(field)))->kind == TARGET_POINT;
        if (is_point && !self->entries[0])
            add_target_point(self);
        gtk_widget_set_visible(GTK_WIDGET(self->body), is_point);
    }
    for (int part = 0; part < 2 && self->entries[part]; part++) {
        sl_number_entry_refresh(SL_NUMBER_ENTRY(self->entries[part]));
        label_update(GTK_LABEL(self->units[part]), field_unit(field));
        if (self->sliders[part])
            sl_slider_refresh(SL_SLIDER(self->sliders[part]));
    }
    if (self->chooser)
        chooser_refresh(self->chooser, field);
    if (self->check)
        gtk_check_button_set_active(self->check, field_get_number(field) != 0);
    if (self->is_phrase) {
        show_complaint(self, NULL);
        return;
    }
    refresh_reset(self);

    g_autofree char *warning = make_warning(field);
    g_autofree char *base = field_describe_base(field);
    label_update(self->note, warning ? warning : base ? base : find_note(field));
    widget_set_css_class(self->note, "warning", warning != NULL);
    show_complaint(self, NULL);
}

static void sl_setting_row_class_init(SlSettingRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/panel/setting-row.ui");
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, header);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, body);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, title);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, note);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, help);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, reset);
    gtk_widget_class_bind_template_child(widget_class, SlSettingRow, original);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void sl_setting_row_init(SlSettingRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *sl_setting_row_new(Field field)
{
    SlSettingRow *self = g_object_new(SL_TYPE_SETTING_ROW, NULL);
    self->field = field;
    gtk_label_set_text(self->title, _(field.setting->label));
    if (!shows_help(self))
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->header), _(field.setting->help));

    g_autofree char *reset_name = g_strdup_printf(_("Reset %s"), _(field.setting->label));
    widget_set_name(self->reset, reset_name);

    add_controls(self);
    return GTK_WIDGET(self);
}

GtkWidget *sl_setting_row_new_phrase(Field field, const char *word)
{
    SlSettingRow *self = g_object_new(SL_TYPE_SETTING_ROW, NULL);
    self->field = field;
    self->is_phrase = true;
    g_object_set(self->title, "label", word, "xalign", 0.0F, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->title), "word");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->title), _(field.setting->help));
    gtk_widget_set_visible(GTK_WIDGET(self->note), FALSE);
    gtk_widget_set_visible(self->reset, FALSE);
    add_slider(self, self->header, 0);
    add_entry(self, self->header, 0);
    return GTK_WIDGET(self);
}

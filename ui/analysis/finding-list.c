#include "analysis/finding-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"

struct _SlFindingList {
    GtkBox parent;
    SlSession *session;
    SlReport *report;
};

G_DEFINE_FINAL_TYPE(SlFindingList, sl_finding_list, GTK_TYPE_BOX)

// NULL while the findings are those of an earlier scene.
static const Finding *finding_at(SlFindingList *self, GVariant *index)
{
    const Findings *findings = sl_report_get_findings(self->report);
    bool is_current = findings && !sl_report_is_diagnosing(self->report) &&
                      g_variant_get_uint32(index) < findings->list->len;
    return is_current ? findings->list->pdata[g_variant_get_uint32(index)] : NULL;
}

static void show_moment(GtkWidget *widget, const char *action, GVariant *index)
{
    SlFindingList *self = SL_FINDING_LIST(widget);
    const Finding *finding = finding_at(self, index);
    if (!finding)
        return;
    int group = scene_find_group(sl_session_get_scene(self->session), finding->group);
    sl_session_show(self->session, (AgentId){group, finding->agent}, finding->time);
}

// The run starts over, so that the cure can be seen.
static void apply_fix(GtkWidget *widget, const char *action, GVariant *index)
{
    SlFindingList *self = SL_FINDING_LIST(widget);
    const Finding *finding = finding_at(self, index);
    if (!finding)
        return;
    SlDocument *document = sl_session_get_document(self->session);
    SlPlayer *player = sl_session_get_player(self->session);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    int group = scene_find_group(scene, finding->group);
    g_autoptr(GError) error = NULL;
    fix_apply(finding->fix, scene, &error);
    sl_document_edit(document, scene, error);
    sl_document_choose_group(document, group);
    sl_player_restart(player);
    g_object_set(player, "playing", true, NULL);
}

static GtkWidget *button_new(const char *label, const char *action, guint index)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

// No line ends between a number and its unit.
static GtkWidget *sentence_new(const char *text)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isdigit(at[0]) || at[1] != ' ')
            continue;
        PangoAttribute *unbroken = pango_attr_allow_breaks_new(FALSE);
        unbroken->start_index = (guint)(at - text);
        unbroken->end_index = unbroken->start_index + 2 + (guint)strcspn(at + 2, " ");
        pango_attr_list_insert(attributes, unbroken);
    }
    GtkWidget *label = paragraph_new(text, "body");
    gtk_label_set_attributes(GTK_LABEL(label), attributes);
    return label;
}

static GtkWidget *card_new(SlFindingList *self, const Finding *finding, guint index)
{
    GtkBox *card = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gtk_widget_set_css_classes(GTK_WIDGET(card), (const char *[]){"card", "result", NULL});
    g_autofree char *title =
        g_strdup_printf(_("%s: %s"), finding->group, finding_title(finding->kind));
    gtk_box_append(card, paragraph_new(title, "heading"));
    gtk_box_append(card, sentence_new(finding->message));
    gtk_box_append(card, finding->fix_text
                             ? paragraph_new(finding->fix_text, "fix")
                             : paragraph_new(_("No change that was tried cures it."), "dim-label"));

    GtkBox *buttons = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_set_halign(GTK_WIDGET(buttons), GTK_ALIGN_END);
    g_autofree char *show = g_strdup_printf(_("Show at %s s"), figure_plain(finding->time).text);
    if (sl_session_can_show(self->session, finding->time))
        gtk_box_append(buttons, button_new(show, "finding.show", index));
    if (finding->fix_text) {
        GtkWidget *apply = button_new(_("Apply Fix"), "finding.apply", index);
        gtk_widget_add_css_class(apply, "suggested-action");
        gtk_box_append(buttons, apply);
    }
    gtk_box_append(card, GTK_WIDGET(buttons));
    return GTK_WIDGET(card);
}

// Old cards stay, dimmed, until the new ones are ready, so that the page does not jump.
static void refresh(SlFindingList *self)
{
    const Findings *findings = sl_report_get_findings(self->report);
    bool is_busy = sl_report_is_diagnosing(self->report);
    gtk_widget_set_sensitive(GTK_WIDGET(self), !is_busy);
    if (is_busy && findings)
        return;
    box_clear(GTK_BOX(self));
    for (guint i = 0; findings && i < findings->list->len; i++)
        gtk_box_append(GTK_BOX(self), card_new(self, findings->list->pdata[i], i));

    const char *note = NULL;
    if (!findings)
        note = _("Looking…");
    else if (findings->is_partial)
        note = _("The scene is too large to look for every finding.");
    else if (findings->list->len == 0)
        note = _("No known fault shows in a run from the start.");
    if (note)
        gtk_box_append(GTK_BOX(self), paragraph_new(note, "dim-label note"));
}

GtkWidget *sl_finding_list_new(SlSession *session, SlReport *report)
{
    SlFindingList *self = g_object_new(SL_TYPE_FINDING_LIST, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->session = session;
    self->report = report;
    g_signal_connect_object(report, "diagnosed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void sl_finding_list_class_init(SlFindingListClass *class)
{
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "finding.show", "u", show_moment);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "finding.apply", "u", apply_fix);
}

static void sl_finding_list_init(SlFindingList *self) {}

// What the Trials, Sweep and Tune views share: a form, and below it the results of a search.
#pragma once

#include "finder/search.h"
#include "search/driver.h"
#include "search/report.h"
#include "workbench/workbench.h"

/// What the page lends its views.
typedef struct {
    const Workbench *workbench;
    /// To play a trial, the scene is given its seed. Searches go on counting from the scene's own.
    int own_seed, trial_seed;
    Driver driver;      ///< The take stands for the scene as it is.
    Search *last_sweep; ///< Until Tune takes over its settings; may be NULL.
    Subject last_swept; ///< In that sweep's scene.
} FinderContext;

/// A copy of the scene, as a search would take it now.
Scene *context_scene(const FinderContext *context);

#define SL_TYPE_FINDER_VIEW (sl_finder_view_get_type())
G_DECLARE_DERIVABLE_TYPE(SlFinderView, sl_finder_view, SL, FINDER_VIEW, AdwBin)

typedef struct {
    const char *verb;         ///< On the button that starts it.
    const char *introduction; ///< In the place of results, until there are some.
    bool shows_unfinished;

    /// Fills in the form afresh, for a group.
    void (*reset)(SlFinderView *self, int group);
    /// Brings the form up to date with the edits since a scene.
    void (*follow)(SlFinderView *self, const Scene *before);
    /// Looks over the form after any change. Returns whether it needs a scene that is random.
    bool (*review)(SlFinderView *self);
    /// Reads the form into a search, and gives that its work.
    bool (*plan)(SlFinderView *self, Search *search, GError **error);
    /// Shows the search, which is not NULL. `is_new` is false when only the scene has changed.
    void (*show)(SlFinderView *self, bool is_new);
} ViewKind;

struct _SlFinderViewClass {
    AdwBinClass parent;
    const ViewKind *kind;
};

GtkWidget *sl_finder_view_new(GType type, FinderContext *context);

/// For a subclass: where its form goes, and what shows its results.
GtkBox *sl_finder_view_get_form(SlFinderView *self);
void sl_finder_view_set_results(SlFinderView *self, GtkWidget *results);

FinderContext *sl_finder_view_get_context(SlFinderView *self);
bool sl_finder_view_is_stale(SlFinderView *self);

/// These take any kind of view. The search is the one whose results it shows, or NULL.
const ViewKind *view_kind(gpointer view);
SlDocument *view_document(gpointer view);
Search *view_search(gpointer view);

/// What the user most likely wants to know about a group, with the chosen driver.
Subject view_default_subject(gpointer view, int group);

/// Brings the form and the results up to date with the scene and the driver.
void sl_finder_view_catch_up(SlFinderView *self);

/// Shows the search again, after the user has chosen another way to look at it.
void sl_finder_view_refresh(SlFinderView *self);

/// Marks its results, and any that are on their way, as those of an earlier form.
void sl_finder_view_outdate(SlFinderView *self);

/// Reads the form into a search. Its results go to sl_finder_view_set_search().
bool sl_finder_view_plan(SlFinderView *self, Search *search, GError **error);
void sl_finder_view_set_search(SlFinderView *self, Search *search);

/// Gives the settings that its search varied these values, as one undo step, and plays the scene.
void sl_finder_view_apply(SlFinderView *self, const double *values);

/// Plays the scene from its start.
void sl_finder_view_play(SlFinderView *self);

// Opening and saving a window's scene, with every question that keeps work from being lost.
#pragma once

#include <adwaita.h>

#include "shell/disk-watch.h"
#include "shell/draft.h"

#define SL_TYPE_STORAGE (sl_storage_get_type())
G_DECLARE_FINAL_TYPE(SlStorage, sl_storage, SL, STORAGE, GObject)

SlStorage *sl_storage_new(GtkWindow *window, SlDocument *document, AdwToastOverlay *toasts);
SlDiskWatch *sl_storage_get_watch(SlStorage *self);

/// These first ask what is to become of unsaved changes. sl_storage_replace() takes the scene.
void sl_storage_open(SlStorage *self, GFile *file);
void sl_storage_replace(SlStorage *self, Scene *scene);
void sl_storage_reload(SlStorage *self);
void sl_storage_close(SlStorage *self);

void sl_storage_save(SlStorage *self);
void sl_storage_save_as(SlStorage *self);

/// Whether recovered work for `file` can replace the scene without taking another file's place.
bool sl_storage_can_take(SlStorage *self, GFile *file);

/// Shows recovered work as unsaved. Returns whether a new draft now holds it.
bool sl_storage_restore(SlStorage *self, const UnsavedScene *work);

// What one control of the panel shows and edits: a setting of the scene or of the chosen group.
#pragma once

#include "document/document.h"
#include "scene/address.h"

enum { OWNER_SCENE = -3 };

typedef struct {
    SlDocument *document;
    int owner; ///< OWNER_SCENE, or see scene/owners.h.
    const Setting *setting;
    int part; ///< Of a point or a target point: 0 for x, 1 for y.
} Field;

/// There must be one.
const Group *chosen_group(SlDocument *document);

const Scene *field_scene(const Field *field);
Address field_address(const Field *field);

/// Where the document's scene, or a copy of it, keeps the value.
void *field_value(const Field *field, const Scene *scene);

/// A scalar, or the part of a point. A null coefficient reads as the speed that it follows.
double field_get_number(const Field *field);

/// `run` is as for sl_document_edit_in_run().
void field_set_number(const Field *field, double value, gconstpointer run);

/// Checks a value against the valid range.
bool field_check_number(const Field *field, double value, GError **error);

/// The value as it was saved or, for something added since, as it was added. NULL while it still
/// has that value, and for targets and paths.
char *field_describe_original(const Field *field);
void field_reset(const Field *field);

/// Such as "normal: 6", where the variant in use differs from the first; otherwise NULL.
char *field_describe_base(const Field *field);

/// Whether it is a coefficient that follows the top speed.
bool field_is_null(const Field *field);

/// Such as "m/s".
const char *field_unit(const Field *field);

/// Such as "Ahead" or "X"; NULL for a setting that has no parts.
const char *field_part_label(const Field *field);

/// The setting's label, followed by that of the part.
char *field_name(const Field *field);

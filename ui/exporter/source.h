// How an export folder knows the open scene.
#pragma once

#include "document/document.h"
#include "export/folder.h"

/// Good until the document loads a scene or gets another file.
ExportSource document_export_source(SlDocument *document);

#include "exporter/source.h"

static const char ID_KEY[] = "export-scene-id";

static void renew_id(SlDocument *document)
{
    g_object_set_data_full(G_OBJECT(document), ID_KEY, g_uuid_string_random(), g_free);
}

ExportSource document_export_source(SlDocument *document)
{
    if (!g_object_get_data(G_OBJECT(document), ID_KEY)) {
        renew_id(document);
        g_signal_connect(document, "loaded", G_CALLBACK(renew_id), NULL);
    }
    return (ExportSource){sl_document_get_file(document),
                          .id = g_object_get_data(G_OBJECT(document), ID_KEY)};
}

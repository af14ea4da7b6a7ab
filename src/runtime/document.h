// A parsed JSON file. Each language fills one in from its own values, and the rest is shared.
#pragma once

#include "laws/shapes.h"

typedef enum {
    VALUE_NULL,
    VALUE_SWITCH,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_OBJECT,
    VALUE_POINT, // Only a game sets one. In a file, a point is a list.
} ValueKind;

typedef struct {
    ValueKind kind;
    Name key;
    Name text;
    double number;
    Point point;
    int end; // The index after all that is inside it.
} Value;

// The first value is the whole file.
typedef struct {
    Value *values;
    int count;
} Document;

// A list or an object is followed by its items, and then by end_value().
ROUTINE int add_value(Document *document, Text key, ValueKind kind, double number, Text text)
{
    RESERVE(document->values, document->count + 1);
    Value *value = &document->values[document->count];
    value->kind = kind;
    value->key = key;
    value->text = text;
    value->number = number;
    document->count += 1;
    value->end = document->count;
    return document->count - 1;
}

ROUTINE void end_value(Document *document, int index)
{
    document->values[index].end = document->count;
}

// The index of the first item in a list or an object, or -1.
ROUTINE int first_item(const Document *document, int holder)
{
    return holder >= 0 && document->values[holder].end > holder + 1 ? holder + 1 : -1;
}

ROUTINE int next_item(const Document *document, int holder, int item)
{
    int next = document->values[item].end;
    return next < document->values[holder].end ? next : -1;
}

ROUTINE int find_member(const Document *document, int object, Text key)
{
    int item = first_item(document, object);
    while (item >= 0 && !same_text(document->values[item].key, key)) {
        item = next_item(document, object, item);
    }
    return item;
}

LAW bool is_kind(const Document *document, int index, ValueKind kind)
{
    return index < 0 ? kind == VALUE_NULL : document->values[index].kind == kind;
}

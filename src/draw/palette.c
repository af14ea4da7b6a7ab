#include "draw/palette.h"

#include <glib.h>

#define RGB(hex)                                                                 \
    {                                                                            \
        ((hex) >> 16) / 255.0, (((hex) >> 8) & 255) / 255.0, ((hex)&255) / 255.0 \
    }

const Theme *theme_colors(bool dark)
{
    static const Theme themes[] = {
        {RGB(0xffffff), RGB(0xf3f3f5), RGB(0x26262c), RGB(0x666670), RGB(0xcfd0d8), RGB(0x1c71d8),
         RGB(0xe01b24)},
        {RGB(0x1d1e23), RGB(0x16171b), RGB(0xf0f0f4), RGB(0xa0a1ad), RGB(0x42444f), RGB(0x78aeed),
         RGB(0xff7b63)},
    };
    return &themes[dark];
}

// Most hues are Okabe and Ito's, darkened or lightened to stand out from the paper.
Color group_color(int group, bool dark)
{
    static const Color colors[N_GROUP_COLORS][2] = {
        {RGB(0xd55e00), RGB(0xff8a47)}, {RGB(0x0072b2), RGB(0x4aa3f0)},
        {RGB(0x009e73), RGB(0x2fd0a0)}, {RGB(0xc2639a), RGB(0xee9bc8)},
        {RGB(0xbf8a00), RGB(0xf0dc4e)}, {RGB(0x5c4a32), RGB(0xd9cdb8)},
        {RGB(0x4b2e9e), RGB(0x9478f0)}, {RGB(0x3b9bd6), RGB(0xa5e0ff)},
    };
    return colors[(guint)group % N_GROUP_COLORS][dark];
}

// A calm color for the first state, and an alarming one for the second.
Color state_color(int state, bool dark)
{
    static const int hues[N_GROUP_COLORS] = {2, 0, 4, 1, 3, 6, 5, 7};
    return group_color(hues[(guint)state % N_GROUP_COLORS], dark);
}

Color color_mix(Color from, Color to, double amount)
{
    return (Color){from.red + (to.red - from.red) * amount,
                   from.green + (to.green - from.green) * amount,
                   from.blue + (to.blue - from.blue) * amount};
}

void set_color(cairo_t *cr, Color color, double alpha)
{
    cairo_set_source_rgba(cr, color.red, color.green, color.blue, alpha);
}

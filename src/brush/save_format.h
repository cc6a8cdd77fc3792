/* A level's part of a save is its options and state, and then its brushes (see docs/formats/scree.md).
   Fragments and meshes are not saved, since they follow from the brushes. */

#ifndef BRUSH_SAVE_FORMAT_H
#define BRUSH_SAVE_FORMAT_H

/* Of a brush. */
enum {
    FLAG_IS_EDIT = 1,
    FLAG_LOCK_UVS = 2,
    FLAG_HAS_TRANSFORM = 4,
    FLAG_HAS_SHIELD = 8,
    FLAG_HAS_USER_DATA = 16,
};

/* In the byte that says how many words one of a plane's integers has. */
enum {
    FLAG_NEGATIVE = 0x80
};

/* In the word that holds a face's material. */
enum {
    FLAG_HAS_MAPPING = 0x10000
};

#endif

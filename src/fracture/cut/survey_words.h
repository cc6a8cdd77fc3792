/* How a survey's words are laid out. Shaders include this too, so it holds only macros. */

#ifndef FRACTURE_CUT_SURVEY_WORDS_H
#define FRACTURE_CUT_SURVEY_WORDS_H

/* Marks a label that only names a cell near the point. */
#define LABEL_IN_DOUBT 0x80000000U

/* A list begins with an entry for each of its edges or triangles, in ascending order: the element's index,
   and the place of its first record. One that is left to the CPU has none. */
#define ENTRY_ELEMENT 0U
#define ENTRY_RECORD 1U
#define ENTRY_SIZE 2U
#define NO_RECORD 0U

/* Every record begins with the place of the element's next. */
#define RECORD_NEXT 0U

/* An edge has a record for each crossing, in order: the diagram's side by which it leaves a cell. */
#define CROSSING_SIDE 1U
#define CROSSING_SIZE 2U

/* A triangle has one for each cell's polygon, with the lines that bound it, counter-clockwise. Lines 0 to 2
   are the triangle's sides, and the diagram's sides follow. Corner i is where line i begins.

   Polygons and corners come in the order in which trace.c finds them, since that numbers the new points. */
#define POLYGON_CELL 1U
#define POLYGON_LINE_COUNT 2U
#define POLYGON_LINES 3U
#define FIRST_BORDER_LINE 3U

#endif

/* The one thorough check of a fracture's pieces. */

#ifndef SUPPORT_FRACTURE_PIECES_H
#define SUPPORT_FRACTURE_PIECES_H

#include "support/survey.h"

/* Sums over all the pieces. */
typedef struct piece_tally {
    uint32_t pieces, remainders, cavities, triangles, points;
    uint32_t branching_edges, flat_triangles; /* counted, but no fault: some solids have them already */
    double volume, least_volume;
    double cut_area; /* of triangles that have the inside material, so both sides count */
    double bond_area;

    char fault[256];   /* the first one, or empty */
    bool may_be_a_fin; /* all holds that a fin without thickness would not upset */
} piece_tally;

/* Finds a fault unless all of this holds, once vertices at equal positions are welded:
   - each piece is closed, is one lump with any number of cavities, and has material just behind its faces
     and none just before them, which rules out fins;
   - its volume is positive, and that, its centre and its inertia are those of its mesh;
   - its normals have length 1, and its UVs are finite;
   - the volumes add up to the solid's within 1e-5;
   - each sampled point lies in as many pieces as it should: one inside the solid, none outside;
   - bonds are in order, and each has its mirror image.
   If the inside material is one that the solid does not have, then also:
   - the other triangles have the solid's area;
   - no cut face is turned over, and those of a piece have the area of its bonds.
   `desc` may be NULL. */
piece_tally check_pieces(const scree_solid *solid, const scree_fracture_desc *desc,
                         const scree_fracture *fracture);

/* The same, but a fault fails the running test. */
piece_tally assert_pieces_are_sound(const scree_solid *solid, const scree_fracture_desc *desc,
                                    const scree_fracture *fracture);

scree_fracture_result result_of(const scree_fracture *fracture);
scree_piece_data data_of_piece(const scree_piece *piece);
scree_solid_info info_of_solid(const scree_solid *solid);

#endif

/* A bond as a layer of springs between two rigid parts (Kawai 1978), as stiff in shear as in tension.
   Stresses do not depend on the elastic modulus, which is therefore 1. A block vector here is a small
   displacement and rotation of a part, or a force and a moment about its centre of mass. */

#ifndef STRUCTURE_SPRING_H
#define STRUCTURE_SPRING_H

#include "structure/block_system.h"
#include "structure/graph.h"

typedef struct bond_spring {
    const bond_section *section;
    uint32_t parts[2];
    vec3 arms[2];     /* from each part's centre to the section's */
    double span;      /* the length of material that it stands for */
    double stiffness; /* of a unit of area */
} bond_spring;

/* How far the second part has moved from the first, at the centre of the section. */
typedef struct spring_strain {
    vec3 shift, turn;
} spring_strain;

/* Mohr and Coulomb's limit on shear, cut off at the two strengths. */
typedef struct stress_limits {
    double tension, compression;
    double cohesion, friction;
} stress_limits;

stress_limits stress_limits_of(double tensile_strength, double compressive_strength);

bond_spring spring_of_bond(const support_graph *graph, const graph_bond *bond);

/* The load that holds side `row` against a motion of side `column`; to be negated if the two differ. */
block_matrix spring_matrix(const bond_spring *spring, int row, int column);

spring_strain spring_strain_of(const bond_spring *spring, const block_vector *first,
                               const block_vector *second);

/* Adds what the strained spring does to the part on one side. */
void spring_add_load(const bond_spring *spring, spring_strain strain, int side, block_vector *load);

/* The greatest stress in the section, as a share of what it can bear. */
double spring_usage(const bond_spring *spring, spring_strain strain, const stress_limits *limits);

#endif

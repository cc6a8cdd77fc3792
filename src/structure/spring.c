/* The stiffness of one bond, and the stress in it. */

#include "structure/spring.h"

/* The least share of the way between two parts that counts as stretching, however the section slants. */
static const double least_span = 0.5;

/* Rigid parts of uneven shapes pinch some small bonds far more than real material would. Yielding lets such a
   bond shed its load to those beside it, and is no help to one that has the load to itself. */
static const double yielded_stiffness = 0.6;

stress_limits stress_limits_of(double tensile_strength, double compressive_strength)
{
    /* The line that touches Mohr's circles for plain tension and for plain compression. */
    double mean = sqrt(tensile_strength) * sqrt(compressive_strength);

    return (stress_limits){.tension = tensile_strength,
                           .compression = compressive_strength,
                           .cohesion = mean / 2,
                           .friction = (compressive_strength - tensile_strength) / (2 * mean)};
}

bond_spring spring_of_bond(const support_graph *graph, const graph_bond *bond)
{
    bond_spring spring = {.section = &bond->section, .parts = {bond->first, bond->second}};

    /* A hollow part may have its centre in the section itself. */
    double span = 0, least = sqrt(bond->section.area) / 1024;

    for (int side = 0; side < 2; side++) {
        const graph_part *part = &graph->parts.items[spring.parts[side]];
        vec3 arm = spring.arms[side] = minus(bond->section.center, part->center);

        if (!part->is_fixed)
            span += greater(fabs(dot(arm, bond->section.normal)), least_span * length_of(arm));
    }

    /* Rigid parts cannot bend round a small one, so its short springs would draw too much of the load if
       stiffness went with 1 / span. The root tempers that; among parts of one size it changes nothing. */
    spring.span = greater(span, least);
    spring.stiffness = (bond->has_yielded ? yielded_stiffness : 1) / sqrt(spring.span);
    return spring;
}

/* The moment with which springs of stiffness 1 resist a turn about the section's centre. */
static vec3 moment_of_turn(const bond_section *section, vec3 turn)
{
    vec3 squares = section->squares, products = section->products;

    return (vec3){(squares.y + squares.z) * turn.x - products.z * turn.y - products.y * turn.z,
                  (squares.z + squares.x) * turn.y - products.x * turn.z - products.z * turn.x,
                  (squares.x + squares.y) * turn.z - products.y * turn.x - products.x * turn.y};
}

static block_vector load_of_strain(const bond_spring *spring, spring_strain strain, int side)
{
    vec3 force = scaled(strain.shift, spring->stiffness * spring->section->area);
    vec3 moment = plus(cross(spring->arms[side], force),
                       scaled(moment_of_turn(spring->section, strain.turn), spring->stiffness));

    return (block_vector){{force.x, force.y, force.z, moment.x, moment.y, moment.z}};
}

static spring_strain motion_at(vec3 arm, const block_vector *motion)
{
    vec3 turn = {motion->at[3], motion->at[4], motion->at[5]};
    return (spring_strain){plus((vec3){motion->at[0], motion->at[1], motion->at[2]}, cross(turn, arm)), turn};
}

block_matrix spring_matrix(const bond_spring *spring, int row, int column)
{
    block_matrix matrix;

    for (int j = 0; j < BLOCK_SIZE; j++) {
        block_vector motion = {{j == 0, j == 1, j == 2, j == 3, j == 4, j == 5}};
        block_vector load = load_of_strain(spring, motion_at(spring->arms[column], &motion), row);

        for (int i = 0; i < BLOCK_SIZE; i++)
            matrix.at[i][j] = load.at[i];
    }

    return matrix;
}

spring_strain spring_strain_of(const bond_spring *spring, const block_vector *first,
                               const block_vector *second)
{
    spring_strain from = motion_at(spring->arms[0], first), to = motion_at(spring->arms[1], second);
    return (spring_strain){minus(to.shift, from.shift), minus(to.turn, from.turn)};
}

void spring_add_load(const bond_spring *spring, spring_strain strain, int side, block_vector *load)
{
    block_vector pull = load_of_strain(spring, strain, side);

    for (int i = 0; i < BLOCK_SIZE; i++)
        load->at[i] += side == 0 ? pull.at[i] : -pull.at[i];
}

double spring_usage(const bond_spring *spring, spring_strain strain, const stress_limits *limits)
{
    vec3 normal = spring->section->normal;
    double most_tension = 0, most_pressure = 0, most_shear = 0;

    for (int i = 0; i < RIM_POINTS; i++) {
        vec3 gap = plus(strain.shift, cross(strain.turn, widen(spring->section->rim[i])));
        double opening = dot(gap, normal);
        double slip = length_of(minus(gap, scaled(normal, opening)));

        most_tension = greater(opening, most_tension);
        most_pressure = greater(-opening, most_pressure);
        most_shear = greater(slip + limits->friction * opening, most_shear);
    }

    return spring->stiffness * greater(greater(most_tension / limits->tension, most_shear / limits->cohesion),
                                       most_pressure / limits->compression);
}

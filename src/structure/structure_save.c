/* A structure's save (see docs/formats/scree.md).
   Bonds are saved, not found again, since some may have cracked. */

#include "core/groups.h"
#include "fracture/pattern/pattern.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"
#include "mesh/save_parts.h"
#include "structure/structure.h"

enum {
    LEAST_WORDS_PER_PART = 56,
    WORDS_PER_BOND = 29 + 3 * RIM_POINTS,
    WORDS_PER_IMPACT = 14,
};

static void save_rules(save_writer *writer, const structure_rules *rules)
{
    save_word(writer, rules->is_anchored);
    save_double(writer, rules->density);
    save_vec3(writer, rules->gravity);
    save_double(writer, rules->tensile_strength);
    save_double(writer, rules->compressive_strength);
    save_double(writer, rules->impact_strength);
    save_double(writer, rules->toughness);
    save_word(writer, rules->turns_pattern);
    save_word(writer, rules->inside_material);
    save_double(writer, rules->inside_uv_scale);
    save_double(writer, rules->tolerance);
    save_double(writer, rules->min_volume);
    save_word(writer, rules->max_generation);
    save_word(writer, rules->max_pieces);
}

static void save_graph(save_writer *writer, const support_graph *graph)
{
    save_word(writer, graph->parts.count);

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        const graph_part *part = &graph->parts.items[i];

        save_long(writer, part->id);
        save_word(writer, part->generation);
        save_word(writer, part->is_fixed);

        for (int j = 0; j < BLOCK_SIZE; j++)
            save_double(writer, part->sag.at[j]);

        piece_write(writer, part->piece);
    }

    save_word(writer, graph->bonds.count);

    for (uint32_t i = 0; i < graph->bonds.count; i++) {
        const graph_bond *bond = &graph->bonds.items[i];

        save_word(writer, bond->first);
        save_word(writer, bond->second);
        save_word(writer, bond->has_yielded);
        save_double(writer, bond->section.area);
        save_vec3(writer, bond->section.center);
        save_vec3(writer, bond->section.normal);
        save_vec3(writer, bond->section.squares);
        save_vec3(writer, bond->section.products);

        for (int j = 0; j < RIM_POINTS; j++)
            save_vec3f(writer, bond->section.rim[j]);
    }
}

static void save_structure(const void *source, save_writer *writer)
{
    const scree_structure *structure = source;

    save_rules(writer, &structure->rules);
    save_long(writer, structure->random_state);
    save_long(writer, structure->outcome.next_id);
    save_word(writer, structure->is_settled);
    save_graph(writer, standing_graph(structure));
    save_word(writer, structure->queue_count);

    for (uint32_t i = 0; i < structure->queue_count; i++) {
        save_vec3(writer, structure->queue[i].at);
        save_vec3(writer, structure->queue[i].impulse);
        save_double(writer, structure->queue[i].radius);
    }

    pattern_write(writer, structure->pattern);
}

uint64_t scree_structure_hash(const scree_structure *structure, scree_error *error)
{
    if (REQUIRE(error, structure) != SCREE_OK)
        return 0;

    return save_hash(SCREE_KIND_STRUCTURE, save_structure, structure);
}

size_t scree_structure_save(const scree_structure *structure, void *buffer, size_t capacity,
                            scree_error *error)
{
    if (REQUIRE(error, structure) != SCREE_OK)
        return 0;

    return save_to_buffer(SCREE_KIND_STRUCTURE, save_structure, structure, buffer, capacity, error);
}

static scree_status load_flag(save_reader *reader, bool *flag)
{
    uint32_t word = load_word(reader);

    *flag = word == 1;
    return word <= 1 ? SCREE_OK : SCREE_BAD_DATA;
}

static scree_status load_rules(save_reader *reader, structure_rules *rules)
{
    TRY(load_flag(reader, &rules->is_anchored));
    rules->density = load_double(reader);
    rules->gravity = load_vec3(reader);
    rules->tensile_strength = load_double(reader);
    rules->compressive_strength = load_double(reader);
    rules->impact_strength = load_double(reader);
    rules->toughness = load_double(reader);
    TRY(load_flag(reader, &rules->turns_pattern));
    rules->inside_material = load_word(reader);
    rules->inside_uv_scale = load_double(reader);
    TRY(load_finite_double(reader, &rules->tolerance));
    rules->min_volume = load_double(reader);
    rules->max_generation = load_word(reader);
    rules->max_pieces = load_word(reader);

    TRY_SOUND(rules->tolerance > 0 && rules->max_generation > 0 && rules->max_pieces > 0);
    return structure_check_rules(rules, NULL) == SCREE_OK ? SCREE_OK : SCREE_BAD_DATA;
}

/* Merging and bonding rely on all meshes being of one solid. */
static bool is_like(const scree_mesh *mesh, const scree_mesh *first)
{
    return mesh->triangle_count > 0 && mesh->normals && !mesh->colors == !first->colors &&
           largest_magnitude(minus(mesh->origin, first->origin)) == 0;
}

static scree_status load_parts(save_reader *reader, structure_work *work)
{
    support_graph *graph = &work->graph;
    uint64_t last_id = 0;
    uint32_t count;

    TRY(load_count(reader, LEAST_WORDS_PER_PART, &count));

    for (uint32_t i = 0; i < count; i++) {
        graph_part part = {.id = load_long(reader)};

        part.generation = load_word(reader);
        TRY(load_flag(reader, &part.is_fixed));
        TRY_SOUND(part.id > last_id && part.id < work->structure->outcome.next_id);
        last_id = part.id;

        for (int j = 0; j < BLOCK_SIZE; j++)
            TRY(load_finite_double(reader, &part.sag.at[j]));

        TRY(piece_read(reader, &work->scratch, &part.piece));
        TRY(graph_add_part(graph, part, &work->lists));
        TRY_SOUND(is_like(graph->parts.items[i].mesh, graph->parts.items[0].mesh));
    }

    return SCREE_OK;
}

static scree_status load_bond(save_reader *reader, uint32_t part_count, graph_bond *bond)
{
    bond_section *section = &bond->section;

    TRY(load_index(reader, part_count, &bond->second));
    TRY_SOUND(bond->first < bond->second);
    TRY(load_flag(reader, &bond->has_yielded));
    TRY(load_finite_double(reader, &section->area));
    TRY(load_finite_vec3(reader, &section->center));
    TRY(load_finite_vec3(reader, &section->normal));
    TRY(load_finite_vec3(reader, &section->squares));
    TRY(load_finite_vec3(reader, &section->products));

    for (int i = 0; i < RIM_POINTS; i++)
        TRY(load_position(reader, &section->rim[i]));

    return section->area > 0 ? SCREE_OK : SCREE_BAD_DATA;
}

/* No two bonds may join the same two parts. */
static scree_status check_bonds_differ(const support_graph *graph, arena *scratch)
{
    uint32_t *firsts = ARENA_ARRAY(scratch, uint32_t, graph->bonds.count);
    uint32_t *last_partners = ARENA_ZEROED(scratch, uint32_t, graph->parts.count); /* plus one */
    groups by_first;

    TRY_MEMORY(firsts);
    TRY_MEMORY(last_partners);

    for (uint32_t i = 0; i < graph->bonds.count; i++)
        firsts[i] = graph->bonds.items[i].first;

    TRY(group_by_key(firsts, graph->bonds.count, graph->parts.count, scratch, &by_first));

    for (uint32_t i = 0; i < graph->bonds.count; i++) {
        const graph_bond *bond = &graph->bonds.items[by_first.members[i]];

        TRY_SOUND(last_partners[bond->second] != bond->first + 1);
        last_partners[bond->second] = bond->first + 1;
    }

    return SCREE_OK;
}

static scree_status load_bonds(save_reader *reader, structure_work *work)
{
    uint32_t count;

    TRY(load_count(reader, WORDS_PER_BOND, &count));

    for (uint32_t i = 0; i < count; i++) {
        graph_bond bond = {.first = load_word(reader)};

        TRY(load_bond(reader, work->graph.parts.count, &bond));
        TRY(LIST_PUSH(&work->lists, &work->graph.bonds, bond));
    }

    return check_bonds_differ(&work->graph, &work->scratch);
}

static scree_status load_queue(save_reader *reader, scree_structure *structure)
{
    uint32_t count;

    TRY(load_count(reader, WORDS_PER_IMPACT, &count));

    for (uint32_t i = 0; i < count; i++) {
        scree_impact impact = {.at = load_vec3(reader)};

        impact.impulse = load_vec3(reader);
        impact.radius = load_double(reader);

        scree_status status = scree_structure_hit(structure, &impact, NULL);
        TRY(status == SCREE_OK || status == SCREE_OUT_OF_MEMORY ? status : SCREE_BAD_DATA);
    }

    return SCREE_OK;
}

static scree_status load_structure(save_reader *reader, structure_work *work)
{
    scree_structure *structure = work->structure;

    TRY(load_rules(reader, &structure->rules));
    work->random_state = load_long(reader);
    structure->outcome.next_id = load_long(reader);
    TRY_SOUND(structure->outcome.next_id > 0 && structure->outcome.next_id <= INT64_MAX);
    TRY(load_flag(reader, &structure->is_settled));

    TRY(load_parts(reader, work));
    TRY(load_bonds(reader, work));
    TRY(load_queue(reader, structure));
    return pattern_read(reader, &work->scratch, &structure->pattern);
}

scree_structure *scree_structure_load(scree_context *context, const void *save, size_t size,
                                      scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_STRUCTURE, "a structure", &reader, error) != SCREE_OK)
        return NULL;

    scree_structure *structure = structure_allocate(context);

    if (!structure) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    structure_work work = structure_begin_work(structure);
    return structure_finish(&work, load_explain(error, load_structure(&reader, &work), "a sound structure"),
                            error);
}

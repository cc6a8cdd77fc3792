/* One pass over a module, which declares its modes, decorations and types before it uses them. Whatever makes
   a float must be on a list of exact instructions, so one that nobody thought of is refused.

   The numbers are those of the SPIR-V specification, and of its extended instructions GLSL.std.450. */

#include "gpu/spirv/exactness.h"

#include "support/test.h"

#include <stdlib.h>

enum {
    SPIRV_MAGIC = 0x07230203,
    ID_BOUND_WORD = 3,
    HEADER_WORDS = 5,

    OP_EXT_INST = 12,
    OP_EXECUTION_MODE = 16,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_MATRIX = 24,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE = 72,
    OP_CONVERT_S_TO_F = 111,
    OP_CONVERT_U_TO_F = 112,
    OP_F_ADD = 129,
    OP_F_SUB = 131,
    OP_F_MUL = 133,
    OP_VECTOR_TIMES_SCALAR = 142,

    DECORATION_RELAXED_PRECISION = 0,
    DECORATION_NO_CONTRACTION = 42,
    MODE_ROUNDING_RTE = 4462,
};

static const uint32_t moving_opcodes[] = {
    1,   43,  44,  46,  50, 51, /* Undef, constants and specialization constants */
    54,  55,  57,  61,          /* Function, FunctionParameter, FunctionCall, Load */
    77,  78,  79,               /* taking vectors apart */
    80,  81,  82,  83,          /* building composites, and CopyObject */
    124, 127, 169, 245,         /* Bitcast, FNegate, Select, Phi */
};

static const uint32_t exact_functions[] = {
    2,  3,  8,  9,                      /* RoundEven, Trunc, Floor, Ceil */
    4,  5,  6,  7,                      /* Abs and Sign */
    37, 38, 39, 40, 41, 42, 43, 44, 45, /* Min, Max and Clamp */
    73, 74, 75,                         /* finding bits */
};

typedef struct id_facts {
    bool is_float_type, has_no_contraction;
} id_facts;

typedef struct module_reader {
    id_facts *ids;
    uint32_t id_bound;
    bool rounds_to_even;
    uint32_t arithmetic_count;
} module_reader;

static bool is_listed(uint32_t number, const uint32_t *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i] == number)
            return true;

    return false;
}

static id_facts *facts_of(const module_reader *reader, uint32_t id)
{
    assert_that(id < reader->id_bound);
    return &reader->ids[id];
}

/* The operands begin with the result's type and id. */
static uint32_t judge_float_result(module_reader *reader, uint32_t opcode, const uint32_t *operands)
{
    uint32_t rounding = reader->rounds_to_even ? 0 : FLAW_OPEN_ROUNDING;

    switch (opcode) {
    case OP_F_ADD:
    case OP_F_SUB:
    case OP_F_MUL:
    case OP_VECTOR_TIMES_SCALAR:
        reader->arithmetic_count++;
        return rounding | (facts_of(reader, operands[1])->has_no_contraction ? 0 : FLAW_CONTRACTION);

    case OP_CONVERT_S_TO_F:
    case OP_CONVERT_U_TO_F:
        return rounding;

    default:
        return is_listed(opcode, moving_opcodes, COUNT_OF(moving_opcodes)) ? 0 : FLAW_INEXACT_OPERATION;
    }
}

/* Gives its flaws. */
static uint32_t read_instruction(module_reader *reader, uint32_t opcode, const uint32_t *operands,
                                 uint32_t count)
{
    switch (opcode) {
    case OP_EXECUTION_MODE:
        reader->rounds_to_even |= operands[1] == MODE_ROUNDING_RTE && operands[2] == 32;
        return 0;

    case OP_DECORATE:
        facts_of(reader, operands[0])->has_no_contraction |= operands[1] == DECORATION_NO_CONTRACTION;
        return operands[1] == DECORATION_RELAXED_PRECISION ? FLAW_PRECISION : 0;

    case OP_MEMBER_DECORATE:
        return operands[2] == DECORATION_RELAXED_PRECISION ? FLAW_PRECISION : 0;

    case OP_TYPE_FLOAT:
        facts_of(reader, operands[0])->is_float_type = true;
        return operands[1] == 32 ? 0 : FLAW_PRECISION;

    case OP_TYPE_VECTOR:
    case OP_TYPE_MATRIX:
        facts_of(reader, operands[0])->is_float_type = facts_of(reader, operands[1])->is_float_type;
        return 0;

    case OP_EXT_INST:
        return is_listed(operands[3], exact_functions, COUNT_OF(exact_functions)) ? 0 : FLAW_INEXACT_FUNCTION;

    default:
        if (count >= 2 && operands[0] < reader->id_bound && reader->ids[operands[0]].is_float_type)
            return judge_float_result(reader, opcode, operands);

        return 0;
    }
}

shader_audit audit_shader(const gpu_shader *shader)
{
    const uint32_t *words = shader->words;
    size_t word_count = shader->size / sizeof words[0];

    assert_that(word_count > HEADER_WORDS && words[0] == SPIRV_MAGIC);

    module_reader reader = {.ids = test_allocate(words[ID_BOUND_WORD], sizeof(id_facts)),
                            .id_bound = words[ID_BOUND_WORD]};
    shader_audit audit = {0};

    for (size_t at = HEADER_WORDS; at < word_count; at += words[at] >> 16) {
        uint32_t opcode = words[at] & 0xFFFF, length = words[at] >> 16;

        assert_that(length > 0 && at + length <= word_count);

        uint32_t flaws = read_instruction(&reader, opcode, &words[at + 1], length - 1);

        if (flaws != 0 && audit.flaws == 0)
            audit.first_flawed_opcode = opcode;

        audit.flaws |= flaws;
    }

    free(reader.ids);
    audit.arithmetic_count = reader.arithmetic_count;
    return audit;
}

/* The terrain's shaders hold nothing that a device may round in its own way. A software driver would hide it.
 */

#include "gpu/spirv/exactness.h"
#include "support/test.h"
#include "terrain_shaders.h"

#define DECLARE(name) extern const gpu_shader name;
#define NAME_AND_SHADER(name) {#name, &(name)},

TERRAIN_SHADERS(DECLARE)

extern const gpu_shader planted_sound_comp, planted_division_comp, planted_dot_comp, planted_root_comp,
    planted_fma_comp, planted_contraction_comp, planted_rounding_comp, planted_mediump_comp,
    planted_double_comp;

TEST(terrain_shaders_are_exact)
{
    const struct {
        const char *name;
        const gpu_shader *shader;
    } shaders[] = {TERRAIN_SHADERS(NAME_AND_SHADER)};

    uint32_t with_arithmetic = 0;

    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        shader_audit audit = audit_shader(shaders[i].shader);

        if (audit.flaws != 0)
            fail_with("%s has the flaws %u, the first in an instruction of opcode %u", shaders[i].name,
                      audit.flaws, audit.first_flawed_opcode);

        with_arithmetic += audit.arithmetic_count > 0;
    }

    /* At the least, those of the four fields were found and read. */
    assert_that(with_arithmetic >= 4);
}

TEST(a_sound_shader_passes)
{
    shader_audit audit = audit_shader(&planted_sound_comp);

    assert_int_equal(audit.flaws, 0);
    assert_int_equal(audit.arithmetic_count, 2);
}

TEST(each_planted_flaw_is_found)
{
    assert_int_equal(audit_shader(&planted_division_comp).flaws, FLAW_INEXACT_OPERATION);
    assert_int_equal(audit_shader(&planted_dot_comp).flaws, FLAW_INEXACT_OPERATION);
    assert_int_equal(audit_shader(&planted_root_comp).flaws, FLAW_INEXACT_FUNCTION);
    assert_int_equal(audit_shader(&planted_fma_comp).flaws, FLAW_INEXACT_FUNCTION);
    assert_int_equal(audit_shader(&planted_contraction_comp).flaws, FLAW_CONTRACTION);
    assert_int_equal(audit_shader(&planted_rounding_comp).flaws, FLAW_OPEN_ROUNDING);
    assert_int_equal(audit_shader(&planted_mediump_comp).flaws, FLAW_PRECISION);
    assert_int_equal(audit_shader(&planted_double_comp).flaws, FLAW_PRECISION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_shaders_are_exact),
        cmocka_unit_test(a_sound_shader_passes),
        cmocka_unit_test(each_planted_flaw_is_found),
    };

    return RUN_TESTS(tests);
}

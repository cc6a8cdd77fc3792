/* Checks the frame of an FBX, and its skins if they are wanted. Assimp checks the rest. */

#include "io/model/check.h"
#include "io/rig/fbx_skins.h"

scree_status check_fbx(model_reader *from)
{
    input *in = from->in;

    if (!begins_with(from->checked, "Kaydara FBX")) {
        TRY(input_decode_text(in));
        from->checked = (byte_span){(const uint8_t *)in->text, strlen(in->text)};
    }

    return from->keeps_rig ? check_fbx_skins(in) : fbx_walk(in, NULL, NULL);
}

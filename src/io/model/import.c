/* Runs assimp on a file that has been checked. Assimp sees only what is served to it from memory. */

#include "io/model/check.h"
#include "io/model/scene.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>

/* The model goes by this name, with the extension that picks the one importer that is wanted. */
#define STAND_IN "@model"

typedef struct served_file {
    struct aiFile handle; /* first, so that its address is that of the whole */
    byte_span contents;
    size_t place;
} served_file;

typedef struct companion {
    const char *name;
    byte_span contents;
} companion;

typedef struct file_server {
    model_reader *from;
    const char *model_name;
    LIST_OF(companion) companions; /* assimp opens each several times */
    scree_status status;
} file_server;

static size_t read_served(struct aiFile *handle, char *buffer, size_t item_size, size_t count)
{
    served_file *file = (served_file *)handle;
    size_t left = item_size > 0 ? (file->contents.size - file->place) / item_size : 0;

    count = count < left ? count : left;

    if (count > 0)
        memcpy(buffer, file->contents.bytes + file->place, count * item_size);

    file->place += count * item_size;
    return count;
}

static size_t place_in_served(struct aiFile *handle)
{
    return ((served_file *)handle)->place;
}

static size_t size_of_served(struct aiFile *handle)
{
    return ((served_file *)handle)->contents.size;
}

static enum aiReturn seek_served(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    served_file *file = (served_file *)handle;

    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? file->place : file->contents.size;

    if (offset > file->contents.size)
        return aiReturn_FAILURE;

    file->place = offset;
    return aiReturn_SUCCESS;
}

/* The files last as long as the scratch memory. */
static void close_served(struct aiFileIO *files, struct aiFile *handle)
{
    (void)files;
    (void)handle;
}

static scree_status find_contents(file_server *server, const char *name, byte_span *contents)
{
    model_reader *from = server->from;

    if (strstr(name, STAND_IN)) {
        *contents = strcmp(name, server->model_name) == 0 ? from->checked : (byte_span){0};
        return SCREE_OK;
    }

    for (uint32_t i = 0; i < server->companions.count; i++) {
        if (strcmp(name, server->companions.items[i].name) == 0) {
            *contents = server->companions.items[i].contents;
            return SCREE_OK;
        }
    }

    name = copy_bytes(&from->in->scratch, name, strlen(name));
    TRY_MEMORY(name);
    TRY(load_companion(from, name, contents));

    if (contents->bytes && from->format == SCREE_FORMAT_OBJ)
        TRY(check_mtl(from->in, name, contents));

    return LIST_PUSH(&from->in->scratch, &server->companions, (companion){name, *contents});
}

static struct aiFile *open_served(struct aiFileIO *files, const char *name, const char *mode)
{
    file_server *server = (file_server *)(void *)files->UserData;
    served_file *file = ARENA_ZEROED(&server->from->in->scratch, served_file, 1);
    scree_status status = file ? find_contents(server, name, &file->contents) : SCREE_OUT_OF_MEMORY;

    if (status != SCREE_OK)
        server->status = status;

    if (status != SCREE_OK || !file->contents.bytes || mode[0] != 'r')
        return NULL;

    file->handle = (struct aiFile){.ReadProc = read_served,
                                   .TellProc = place_in_served,
                                   .FileSizeProc = size_of_served,
                                   .SeekProc = seek_served};
    return &file->handle;
}

static const char *stand_in_name(int32_t format)
{
    switch (format) {
    case SCREE_FORMAT_OBJ:
        return STAND_IN ".obj";
    case SCREE_FORMAT_STL:
        return STAND_IN ".stl";
    case SCREE_FORMAT_PLY:
        return STAND_IN ".ply";
    case SCREE_FORMAT_FBX:
        return STAND_IN ".fbx";
    case SCREE_FORMAT_GLB:
        return STAND_IN ".glb";
    default:
        return STAND_IN ".gltf";
    }
}

static scree_status fail_as_assimp_did(input *in)
{
    text_span cause = span_trim(span_of(aiGetErrorString()));

    if (span_is(cause, "std::bad_alloc") || span_is(cause, "bad allocation"))
        return SCREE_OUT_OF_MEMORY;

    if (strstr(cause.start, STAND_IN))
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is damaged");

    return FAIL(&in->error, SCREE_BAD_DATA, "the file is damaged or cut short: %.*s",
                (int)strcspn(cause.start, "\r\n"), cause.start);
}

scree_status import_model(model_reader *from)
{
    file_server server = {.from = from, .model_name = stand_in_name(from->format)};
    struct aiFileIO files = {open_served, close_served, (char *)&server};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    TRY_MEMORY(settings);

    /* They have been checked only if the rig is kept. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, from->keeps_rig);

    const struct aiScene *scene = aiImportFileExWithProperties(server.model_name, 0, &files, settings);
    scree_status status = server.status;

    aiReleasePropertyStore(settings);

    if (scene && status == SCREE_OK)
        status = check_scene(from, scene);

    if (status == SCREE_OK)
        status = scene ? convert_scene(from, scene) : fail_as_assimp_did(from->in);

    aiReleaseImport(scene);
    return status;
}

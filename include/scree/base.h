/* What every other header shares: the version, errors, points and boxes.

   Space is right-handed with Y up, outsides wind counter-clockwise, and angles are radians.
   A map lies in the plane z = 0.

   A descriptor that is zeroed, or NULL where its comment allows, asks for the defaults. */

#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Grows whenever a public struct gains a field. Pass it to scree_context_create. */
#define SCREE_API_VERSION 1

#if defined(_WIN32) && defined(SCREE_BUILDING_DLL)
#define SCREE_API __declspec(dllexport)
#elif defined(__GNUC__)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define SCREE_BEGIN_DECLARATIONS extern "C" {
#define SCREE_END_DECLARATIONS }
#else
#define SCREE_BEGIN_DECLARATIONS
#define SCREE_END_DECLARATIONS
#endif
/* clang-format on */

typedef int32_t scree_status;

enum {
    SCREE_OK = 0,
    SCREE_INVALID_ARGUMENT = 1, /* a NULL handle, a NaN, an unknown constant */
    SCREE_OUT_OF_RANGE = 2,     /* a coordinate, size or count beyond a documented limit */
    SCREE_OUT_OF_MEMORY = 3,    /* the allocator refused, or the memory limit was reached */
    SCREE_BAD_DATA = 4,         /* a file or a save is damaged, or is not what it claims to be */
    SCREE_BAD_STATE = 5,        /* the call is not allowed at this moment */
    SCREE_UNSUPPORTED = 6,      /* this kind of world, this format or this processor cannot do it */
    SCREE_VERSION_MISMATCH = 7, /* the headers or the save are newer than the library */
    SCREE_FILE_ERROR = 8,       /* the system could not read or write a file */
};

/* Kinds of world, and of save. */
enum {
    SCREE_KIND_MAP = 1,
    SCREE_KIND_SOLID = 2,
    SCREE_KIND_PATTERN = 3,
    SCREE_KIND_PIECES = 4,
    SCREE_KIND_LEVEL = 5,
    SCREE_KIND_SCENE = 6, /* levels with names and materials, which libscree-io saves */
    SCREE_KIND_TERRAIN = 7,
    SCREE_KIND_STRUCTURE = 8,
};

#define SCREE_MAX_MATERIALS 256
#define SCREE_MESSAGE_SIZE 496

/* Every call that can fail takes one of these last, or NULL. It keeps the first error that it meets, so a
   run of calls can share one and check it once; zero it to use it again.
   A failed call leaves its object as it was. */
typedef struct scree_error {
    scree_status code;
    int64_t element;                  /* the offending point, ring or line, or -1 where there is none */
    char message[SCREE_MESSAGE_SIZE]; /* one sentence that names the cause */
} scree_error;

typedef struct scree_vec2 {
    double x, y;
} scree_vec2;

typedef struct scree_vec3 {
    double x, y, z;
} scree_vec3;

typedef struct scree_box {
    scree_vec3 min, max;
} scree_box;

/* The points p where dot(normal, p) = offset. The normal has any length but zero. */
typedef struct scree_plane {
    scree_vec3 normal;
    double offset;
} scree_plane;

#endif

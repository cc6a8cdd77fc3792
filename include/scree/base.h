/* What every other header shares: the version, errors, points and boxes, and these rules. They hold wherever
   a declaration says nothing else.

   Space. It is right-handed with Y up, outsides wind counter-clockwise, and angles are radians. Lengths are
   in a world unit of your choice, and areas and volumes follow from it. A map lies in the plane z = 0.

   Names. A function is scree_OBJECT_VERB, or scree_OBJECT_from_OTHER if it makes one of another. It takes its
   object or a context first, then what it reads, then what it writes, and the error last. A `_desc` tells a
   call what to do, an `_info` is a copy of facts, and a `_data` points into its object. A bool that the
   library reports begins with `is_`, `has_` or `can_`.

   Descriptors. A zeroed field asks for its default. An argument may be NULL only where its comment says so,
   or where its count or capacity is 0. A call copies what it keeps of your structs and arrays.

   Ownership. A handle that a function returns is yours to destroy or release, which accept NULL. One that
   you find in a struct is lent to you, for as long as its comment says. The order of destruction is free.

   Threads. Different objects may be used on different threads at once. So may one object, by any number of
   calls that take it as const. A call that takes it otherwise must have it to itself.

   Errors. A call that fails returns a status other than SCREE_OK, or else NULL or 0, and leaves its object
   as it was. Where 0 is also a count, only the error tells the two apart. Any call may give the first three
   errors below, and a loader those about saves.

   Growth. Later releases only add: functions, constants, and fields at the end of a struct. So zero a struct
   before you fill it, as an initialiser does. Those that are nested or come in arrays say "Never grows". */

#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rises whenever a struct gains a field, and is the version in the name of the shared libraries.
   Pass it to scree_context_create. */
#define SCREE_API_VERSION 1

/* On Windows the build lists a DLL's exports, so the same declarations suit a static library and a DLL. */
#if defined(__GNUC__) && !defined(_WIN32)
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
    SCREE_BAD_DATA = 4,         /* a file or a save is damaged or of another kind, or geometry is unusable */
    SCREE_BAD_STATE = 5,        /* the call is not allowed at this moment */
    SCREE_UNSUPPORTED = 6,      /* this kind of world, this format or this processor cannot do it */
    SCREE_VERSION_MISMATCH = 7, /* the headers are not the library's, or the save is newer than it */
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

#define SCREE_MAX_MATERIALS 256 /* a material is a number below this */
#define SCREE_MESSAGE_SIZE 496  /* bytes, with the final zero */

/* Every call that can fail takes one of these last, or NULL. It keeps the first error that it meets, so a
   run of calls can share one and check it once; zero it to use it again. Threads must not share one.
   Never grows. */
typedef struct scree_error {
    scree_status code;
    int64_t element;                  /* the offending point, ring or line, or -1 where there is none */
    char message[SCREE_MESSAGE_SIZE]; /* one sentence that names the cause */
} scree_error;

/* Never grows. */
typedef struct scree_vec2 {
    double x, y;
} scree_vec2;

/* Never grows. */
typedef struct scree_vec3 {
    double x, y, z;
} scree_vec3;

/* Along the axes. Never grows. */
typedef struct scree_box {
    scree_vec3 min, max;
} scree_box;

/* The points p where dot(normal, p) = offset. The normal has any length but zero. Never grows. */
typedef struct scree_plane {
    scree_vec3 normal;
    double offset;
} scree_plane;

#endif

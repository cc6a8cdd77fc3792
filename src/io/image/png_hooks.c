/* The callbacks that libpng takes when it starts. */

#include "io/image/png_hooks.h"

#include "core/error.h"

static void on_error(png_structp png, png_const_charp message)
{
    png_hooks *hooks = png_get_error_ptr(png);

    error_explain(hooks->error, hooks->code);
    error_record(hooks->error, hooks->code, NO_ELEMENT, "%s: %s", hooks->cause, message);
    png_longjmp(png, 1);
}

/* Its warnings are about colour profiles and the like, which change no shape. */
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    png_hooks *hooks = png_get_mem_ptr(png);
    void *block = heap_allocate(hooks->memory, 1, size);

    if (!block)
        hooks->code = SCREE_OUT_OF_MEMORY;

    return block;
}

static void release(png_structp png, png_voidp block)
{
    (void)png;
    heap_free(block);
}

png_structp hooked_png_reader(png_hooks *hooks)
{
    return png_create_read_struct_2(PNG_LIBPNG_VER_STRING, hooks, on_error, on_warning, hooks, allocate,
                                    release);
}

png_structp hooked_png_writer(png_hooks *hooks)
{
    return png_create_write_struct_2(PNG_LIBPNG_VER_STRING, hooks, on_error, on_warning, hooks, allocate,
                                     release);
}

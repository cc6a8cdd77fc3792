/* Keeps WASI's file calls out of the module's imports.

   wasi-libc's vsnprintf mentions stderr, for a complaint about long doubles, which libscree never prints.
   The linker puts these in the place of that stream's three methods. */

#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names are the C library's. */

size_t __stdio_write(FILE *file, const unsigned char *bytes, size_t size);
long long __stdio_seek(FILE *file, long long offset, int origin);
int __stdio_close(FILE *file);

size_t __stdio_write(FILE *file, const unsigned char *bytes, size_t size)
{
    (void)file;
    (void)bytes;
    (void)size;
    return 0;
}

long long __stdio_seek(FILE *file, long long offset, int origin)
{
    (void)file;
    (void)offset;
    (void)origin;
    return -1;
}

int __stdio_close(FILE *file)
{
    (void)file;
    return EOF;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

// Preloaded into a program, it counts each thread's allocations, and gives them as $ALLOCATIONS.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_realloc(void *memory, size_t size);

static _Thread_local long count;

void *malloc(size_t size)
{
    count++;
    return __libc_malloc(size);
}

void *realloc(void *memory, size_t size)
{
    count++;
    return __libc_realloc(memory, size);
}

char *getenv(const char *name)
{
    static char text[32];
    if (strcmp(name, "ALLOCATIONS") != 0)
        return ((char *(*)(const char *))dlsym(RTLD_NEXT, "getenv"))(name);
    sprintf(text, "%ld", count);
    return text;
}

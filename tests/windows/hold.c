// Holds a file open, as a game does while it reads it, until a line comes in.
#include <stdio.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || puts("held") < 0 || fflush(stdout) != 0)
        return 1;
    return getchar() == EOF || fclose(file) != 0;
}

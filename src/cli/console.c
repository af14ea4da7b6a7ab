#include "cli/console.h"

#ifdef G_OS_WIN32

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

static UINT former_code_page;

static void print(const char *text)
{
    (void)fputs(text, stdout);
}

static void print_error(const char *text)
{
    (void)fputs(text, stderr);
    (void)fflush(stderr);
}

static void restore_console(void)
{
    (void)fflush(stdout);
    SetConsoleOutputCP(former_code_page);
}

GStrv console_start(char **argv)
{
    for (int stream = 0; stream <= 2; stream++)
        _setmode(stream, _O_BINARY);
    former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    g_set_print_handler(print);
    g_set_printerr_handler(print_error);
    return g_win32_get_command_line();
}

#else

GStrv console_start(char **argv)
{
    return g_strdupv(argv);
}

#endif

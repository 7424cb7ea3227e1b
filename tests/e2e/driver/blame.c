/* Preloaded into the program, it adds to GTK's warning about a widget that has no allocation whether
 * that widget is in libadwaita's About dialog. The warning itself gives only a type and an address.
 * It also prints the stack of a fatal critical. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <gtk/gtk.h>

void
g_log_structured_standard (const char *domain, GLogLevelFlags level, const char *file,
                           const char *line, const char *function, const char *format, ...)
{
  typeof (g_log_structured_standard) *log = dlsym (RTLD_NEXT, "g_log_structured_standard");
  GType about = g_type_from_name ("AdwAboutDialog");
  g_autofree char *message = NULL;
  gboolean is_in_about;
  void *widget = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  is_in_about = about && sscanf (message, "Trying to snapshot %*s %p", &widget) == 1
                && gtk_widget_get_ancestor (widget, about);
  log (domain, level, file, line, function, "%s%s", is_in_about ? "In About: " : "", message);
}

static void
print_stack (int number)
{
  void *frames[64];

  backtrace_symbols_fd (frames, backtrace (frames, G_N_ELEMENTS (frames)), STDERR_FILENO);
  signal (number, SIG_DFL);
  raise (number);
}

__attribute__ ((constructor)) static void
start (void)
{
  signal (SIGTRAP, print_stack);
}

/* Preloaded into the program, it logs “+Type” when a widget is first realized and “-Type” when that
 * widget is finalised. Neither shows from outside, and the program has no hooks for tests. */

#include <gtk/gtk.h>

static FILE *census;

static void
note_end (gpointer type_name)
{
  fprintf (census, "-%s\n", (const char *) type_name);
}

static gboolean
note_start (GSignalInvocationHint *, guint, const GValue *arguments, gpointer)
{
  GObject *widget = g_value_get_object (arguments);

  if (!g_object_get_data (widget, "census"))
    {
      fprintf (census, "+%s\n", G_OBJECT_TYPE_NAME (widget));
      g_object_set_data_full (widget, "census", (gpointer) G_OBJECT_TYPE_NAME (widget), note_end);
    }
  return TRUE;
}

__attribute__ ((constructor)) static void
start (void)
{
  census = fopen ("census.log", "a");
  setlinebuf (census);
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, note_start, NULL, NULL);
}

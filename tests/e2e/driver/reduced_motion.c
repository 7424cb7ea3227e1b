/* Preloaded into the program, it gives GtkSettings the Reduced Motion of GTK 4.22, set to the nick in
 * MOTION_WISH. It also logs when the board asks for frames, which a screenshot could miss. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <gtk/gtk.h>

#define PROPERTY "gtk-interface-reduced-motion"

static GObjectClass toolkit_settings;

static void
get_setting (GObject *settings, guint id, GValue *value, GParamSpec *property)
{
  if (g_str_equal (property->name, PROPERTY))
    g_value_set_enum (value, g_str_equal (g_getenv ("MOTION_WISH"), "reduce"));
  else
    toolkit_settings.get_property (settings, id, value, property);
}

guint
gtk_widget_add_tick_callback (GtkWidget *widget, GtkTickCallback callback, gpointer data, GDestroyNotify notify)
{
  __typeof__ (gtk_widget_add_tick_callback) *real = dlsym (RTLD_NEXT, __func__);

  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "MinesGrid"))
    g_printerr ("the board moves\n");
  return real (widget, callback, data, notify);
}

__attribute__ ((constructor)) static void
start (void)
{
  static const GEnumValue wishes[] = { { 0, "NO_PREFERENCE", "no-preference" }, { 1, "REDUCE", "reduce" }, { 0 } };
  GObjectClass *settings = g_type_class_ref (GTK_TYPE_SETTINGS);
  guint count;

  g_free (g_object_class_list_properties (settings, &count));
  if (!g_object_class_find_property (settings, PROPERTY))
    g_object_class_install_property (settings, count + 1,
                                     g_param_spec_enum (PROPERTY, NULL, NULL, g_enum_register_static ("MotionWish", wishes),
                                                        0, G_PARAM_READABLE));
  toolkit_settings = *settings;
  settings->get_property = get_setting;
}

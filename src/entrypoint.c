#define R_NO_REMAP
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <Rinternals.h>

#include "guard.h"

void R_init_chancegames_extendr(void *dll);
void register_extendr_panic_hook(void);

/* extendr registers the .Call routines, so this one is a .External. */
static const R_ExternalMethodDef external_routines[] = {
    {"resume_jump", (DL_FUNC)&chancegames_resume_jump, 0},
    {NULL, NULL, 0}};

attribute_visible void R_init_chancegames(DllInfo *dll) {
  chancegames_init_guard();
  register_extendr_panic_hook();
  R_registerRoutines(dll, NULL, NULL, NULL, external_routines);
  R_init_chancegames_extendr(dll);
  R_useDynamicSymbols(dll, FALSE);
}

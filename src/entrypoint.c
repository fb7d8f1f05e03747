#define R_NO_REMAP
#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>
#include <Rinternals.h>

#include "guard.h"

void R_init_chancegames_extendr(void *dll);
void register_extendr_panic_hook(void);
SEXP chancegames_play(SEXP engine, SEXP prototype, SEXP spins);

static SEXP one_game(SEXP args) {
  return chancegames_play(CADR(args), CADDR(args), CADDDR(args));
}

/* extendr registers the .Call routines, so these are called by .External(). */
static const R_ExternalMethodDef external_routines[] = {
    {"find_recent", (DL_FUNC)&chancegames_find_recent, 5},
    {"mark_state", (DL_FUNC)&chancegames_mark_state, 1},
    {"one_game", (DL_FUNC)&one_game, 3},
    {"resume_jump", (DL_FUNC)&chancegames_resume_jump, 0},
    {NULL, NULL, 0}};

attribute_visible void R_init_chancegames(DllInfo *dll) {
  chancegames_init_guard();
  register_extendr_panic_hook();
  R_registerRoutines(dll, NULL, NULL, NULL, external_routines);
  R_init_chancegames_extendr(dll);
  R_useDynamicSymbols(dll, FALSE);
}

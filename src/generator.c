/* R's generator, behind the guard: reading a corrupt .Random.seed is an R error,
 * and writing one allocates. */
#include <R_ext/Random.h>

#include "guard.h"

static SEXP load(void *data) {
  (void)data;
  GetRNGstate();
  return R_NilValue;
}

static SEXP save(void *data) {
  (void)data;
  PutRNGstate();
  return R_NilValue;
}

static SEXP exchange(void *seed) {
  SEXP name = Rf_install(".Random.seed");
  if (seed != R_NilValue) Rf_defineVar(name, seed, R_GlobalEnv);
  return Rf_eval(name, R_GlobalEnv);
}

bool chancegames_load_generator(void) {
  return chancegames_guarded(load, NULL) != NULL;
}

bool chancegames_save_generator(void) {
  return chancegames_guarded(save, NULL) != NULL;
}

SEXP chancegames_random_seed(SEXP seed) {
  return chancegames_guarded(exchange, seed);
}

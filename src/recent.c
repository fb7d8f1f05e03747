/* Finds a set-up that was checked before. In R, this search took a fifth of the
 * time of play_cl(). */
#include "guard.h"

static bool is_request(SEXP request, SEXP args) {
  /* The flags that identical() has by default. */
  const int flags = 16;
  for (int i = 0; i < Rf_length(request); i++, args = CDR(args)) {
    if (!R_compute_identical(VECTOR_ELT(request, i), CAR(args), flags)) return false;
  }
  return true;
}

SEXP chancegames_find_recent(SEXP args) {
  SEXP recent = CADR(args);
  for (int i = 0; i < Rf_length(recent); i++) {
    SEXP prepared = VECTOR_ELT(recent, i);
    if (is_request(VECTOR_ELT(prepared, 0), CDDR(args))) return prepared;
  }
  return R_NilValue;
}

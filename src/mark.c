/* Sums up the state of R's generator. In R, this took a fifteenth of the time of
 * a short simulation. */
#include <stdio.h>

#include "guard.h"

SEXP chancegames_mark_state(SEXP args) {
  SEXP state = CADR(args);
  R_xlen_t n = Rf_xlength(state);
  if (TYPEOF(state) != INTSXP || n <= 2) return R_NilValue;
  const int *words = INTEGER(state);
  long long total = 0;
  for (R_xlen_t i = 0; i < n; i++) total += words[i] == NA_INTEGER ? 0 : words[i];
  char text[64];
  snprintf(text, sizeof text, "%lld %d %d", total, words[n - 2], words[n - 1]);
  return Rf_mkString(text);
}

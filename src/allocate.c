/* New R objects, made behind the guard. */
#define _DEFAULT_SOURCE /* for madvise() */
#include <stdint.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "guard.h"

/* Catching an error costs more than 1,000 games. So if there is no memory even
 * for a short vector, the user gets R's own error. */
#define SHORT_VECTOR 100000

struct order {
  SEXP (*make)(void *);
  SEXPTYPE type;
  R_xlen_t length;
  SEXP prototype;
  const int *lengths;
  int n_lengths;
};

/* Filling a fresh column costs less than the faults that map its 4 KB pages.
 * Linux can use 2 MB pages instead, but often only if asked. The ends that do
 * not fill one are mapped in a single call each. */
static void prefer_huge_pages(SEXP vector) {
#ifdef MADV_HUGEPAGE
  const uintptr_t huge = 2 << 20;
  const bool holds_ints = TYPEOF(vector) == INTSXP || TYPEOF(vector) == LGLSXP;
  if (!holds_ints || XLENGTH(vector) < (R_xlen_t)huge / 4) return;
  const uintptr_t start = (uintptr_t)INTEGER(vector);
  const uintptr_t end = start + XLENGTH(vector) * sizeof(int);
  const uintptr_t first = (start + huge - 1) / huge * huge, last = end / huge * huge;
  if (last > first) madvise((void *)first, last - first, MADV_HUGEPAGE);
  /* MADV_POPULATE_WRITE, which older headers lack and older kernels refuse. */
  const int populate = 23;
  const uintptr_t page = start / getpagesize() * getpagesize();
  madvise((void *)page, first - page, populate);
  madvise((void *)last, end - last, populate);
#else
  (void)vector;
#endif
}

static SEXP new_vector(SEXPTYPE type, R_xlen_t length) {
  SEXP vector = Rf_allocVector(type, length);
  prefer_huge_pages(vector);
  return vector;
}

static SEXP make_vector(void *data) {
  struct order *order = data;
  return new_vector(order->type, order->length);
}

static SEXP with_length(SEXP like, int length) {
  if (TYPEOF(like) != VECSXP) return new_vector(TYPEOF(like), length);
  SEXP frame = PROTECT(Rf_shallow_duplicate(like));
  for (int i = 0; i < Rf_length(frame); i++) {
    SET_VECTOR_ELT(frame, i, with_length(VECTOR_ELT(like, i), length));
  }
  /* data.table renames columns in place, which must not rename the prototype's. */
  SEXP names = PROTECT(Rf_duplicate(Rf_getAttrib(like, R_NamesSymbol)));
  Rf_setAttrib(frame, R_NamesSymbol, names);
  if (length > 0) {
    /* R's compact form of the row names 1 to `length`. */
    SEXP rows = PROTECT(Rf_allocVector(INTSXP, 2));
    INTEGER(rows)[0] = NA_INTEGER;
    INTEGER(rows)[1] = -length;
    Rf_setAttrib(frame, R_RowNamesSymbol, rows);
    UNPROTECT(1);
  }
  UNPROTECT(2);
  return frame;
}

static SEXP make_copy(void *data) {
  struct order *order = data;
  SEXP list = PROTECT(Rf_shallow_duplicate(order->prototype));
  for (int i = 0; i < order->n_lengths && i < Rf_length(list); i++) {
    if (order->lengths[i] < 0) continue;
    SET_VECTOR_ELT(list, i, with_length(VECTOR_ELT(list, i), order->lengths[i]));
  }
  UNPROTECT(1);
  return list;
}

static SEXP give_up(SEXP condition, void *data) {
  (void)condition;
  (void)data;
  return R_NilValue;
}

static SEXP try_to_make(void *data) {
  return R_tryCatchError(((struct order *)data)->make, data, give_up, NULL);
}

static SEXP make(struct order order) {
  const bool is_short = order.length < SHORT_VECTOR;
  return chancegames_guarded(is_short ? order.make : try_to_make, &order);
}

SEXP chancegames_allocate(int type, double length) {
  return make((struct order){
      .make = make_vector, .type = (SEXPTYPE)type, .length = (R_xlen_t)length});
}

SEXP chancegames_resize(SEXP prototype, const int *lengths, int n) {
  struct order order = {.make = make_copy,
                        .prototype = prototype,
                        .lengths = lengths,
                        .n_lengths = n};
  for (int i = 0; i < n; i++) {
    if (lengths[i] > order.length) order.length = lengths[i];
  }
  return make(order);
}

struct strings {
  const char *text;
  int n;
  SEXP object;
  const char *attribute;
};

static SEXP make_strings(void *data) {
  struct strings *strings = data;
  SEXP vector = PROTECT(Rf_allocVector(STRSXP, strings->n));
  const char *text = strings->text;
  for (int i = 0; i < strings->n; i++, text += strlen(text) + 1) {
    SET_STRING_ELT(vector, i, Rf_mkCharCE(text, CE_UTF8));
  }
  if (strings->attribute != NULL) {
    Rf_setAttrib(strings->object, Rf_install(strings->attribute), vector);
  }
  UNPROTECT(1);
  return vector;
}

SEXP chancegames_strings(const char *text, int n, SEXP object,
                         const char *attribute) {
  struct strings strings = {text, n, object, attribute};
  return chancegames_guarded(make_strings, &strings);
}

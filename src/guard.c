/* R leaves a call, on an interrupt or an error, by a long jump. Across Rust
 * frames that would skip destructors and leave worker threads running. So Rust
 * enters R through guarded(), which holds the jump back. Rust then returns in
 * good order, and R code resumes the jump. Handlers see an ordinary interrupt.
 * This is C because Rust cannot call setjmp(). */
#define _DEFAULT_SOURCE /* for madvise() */
#include "guard.h"

#include <R_ext/Utils.h>
#include <setjmp.h>
#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* Catching an error costs more than a whole game, so short vectors go without. */
#define SHORT_VECTOR 10000

static SEXP held_jump;

void chancegames_init_guard(void) {
  held_jump = R_MakeUnwindCont();
  R_PreserveObject(held_jump);
}

static void hold_back(void *landing, Rboolean jumping) {
  if (jumping) longjmp(*(jmp_buf *)landing, 1);
}

static SEXP guarded(SEXP (*body)(void *), void *data) {
  jmp_buf landing;
  if (setjmp(landing)) return NULL;
  SEXP result = R_UnwindProtect(body, data, hold_back, &landing, held_jump);
  SETCAR(held_jump, R_NilValue); /* or it would keep the result alive */
  return result;
}

SEXP chancegames_resume_jump(SEXP args) {
  (void)args;
  R_ContinueUnwind(held_jump);
  return R_NilValue;
}

struct report {
  SEXP progress;
  double done;
};

static SEXP send_report(void *data) {
  struct report *report = data;
  R_CheckUserInterrupt();
  if (report->progress != R_NilValue) {
    SEXP done = PROTECT(Rf_ScalarReal(report->done));
    Rf_eval(PROTECT(Rf_lang2(report->progress, done)), R_BaseEnv);
    UNPROTECT(2);
  }
  return R_NilValue;
}

bool chancegames_poll(SEXP progress, double done) {
  struct report report = {progress, done};
  return guarded(send_report, &report) != NULL;
}

struct order {
  SEXPTYPE type;
  R_xlen_t length;
};

/* Filling a fresh column costs less than the faults that map its 4 KB pages.
 * Linux can use 2 MB pages instead, but often only if asked. */
static void prefer_huge_pages(SEXP vector) {
#ifdef MADV_HUGEPAGE
  const uintptr_t huge = 2 << 20;
  if (TYPEOF(vector) == REALSXP || XLENGTH(vector) < (R_xlen_t)huge / 2) return;
  uintptr_t start = (uintptr_t)INTEGER(vector);
  uintptr_t end = start + XLENGTH(vector) * sizeof(int);
  start = (start + huge - 1) / huge * huge;
  madvise((void *)start, end / huge * huge - start, MADV_HUGEPAGE);
#else
  (void)vector;
#endif
}

static SEXP allocate(void *data) {
  struct order *order = data;
  SEXP vector = Rf_allocVector(order->type, order->length);
  prefer_huge_pages(vector);
  return vector;
}

static SEXP give_up(SEXP condition, void *data) {
  (void)condition;
  (void)data;
  return R_NilValue;
}

static SEXP try_to_allocate(void *data) {
  return R_tryCatchError(allocate, data, give_up, NULL);
}

SEXP chancegames_allocate(int type, double length) {
  struct order order = {(SEXPTYPE)type, (R_xlen_t)length};
  return length < SHORT_VECTOR ? allocate(&order)
                               : guarded(try_to_allocate, &order);
}

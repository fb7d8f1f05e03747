/* R leaves a call, on an interrupt or an error, by a long jump. Across Rust
 * frames that would skip destructors and leave worker threads running. So Rust
 * enters R through a guard, which holds the jump back. Rust then returns in
 * good order, and R code resumes the jump. Handlers see an ordinary interrupt.
 * This is C because Rust cannot call setjmp(). */
#include "guard.h"

#include <R_ext/Utils.h>
#include <setjmp.h>

static SEXP held_jump, stopped;

void chancegames_init_guard(void) {
  held_jump = R_MakeUnwindCont();
  R_PreserveObject(held_jump);
  const char *names[] = {"kind", ""};
  stopped = Rf_mkNamed(VECSXP, names);
  R_PreserveObject(stopped);
  SET_VECTOR_ELT(stopped, 0, Rf_mkString("stopped"));
  Rf_classgets(stopped, PROTECT(Rf_mkString("chancegames_fault")));
  UNPROTECT(1);
  MARK_NOT_MUTABLE(stopped);
}

static void hold_back(void *landing, Rboolean jumping) {
  if (jumping) longjmp(*(jmp_buf *)landing, 1);
}

SEXP chancegames_guarded(SEXP (*body)(void *), void *data) {
  jmp_buf landing;
  if (setjmp(landing)) return NULL;
  SEXP result = R_UnwindProtect(body, data, hold_back, &landing, held_jump);
  SETCAR(held_jump, R_NilValue); /* or it would keep the result alive */
  return result;
}

SEXP chancegames_stopped(void) { return stopped; }

SEXP chancegames_resume_jump(SEXP args) {
  (void)args;
  R_ContinueUnwind(held_jump);
  return R_NilValue;
}

struct report {
  SEXP function;
  double done;
};

static SEXP send_report(void *data) {
  struct report *report = data;
  R_CheckUserInterrupt();
  if (report->function != R_NilValue) {
    SEXP done = PROTECT(Rf_ScalarReal(report->done));
    Rf_eval(PROTECT(Rf_lang2(report->function, done)), R_BaseEnv);
    UNPROTECT(2);
  }
  return R_NilValue;
}

bool chancegames_poll(SEXP function, double done) {
  struct report report = {function, done};
  return chancegames_guarded(send_report, &report) != NULL;
}

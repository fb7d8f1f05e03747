#ifndef CHANCEGAMES_GUARD_H
#define CHANCEGAMES_GUARD_H

#include <stdbool.h>

#define R_NO_REMAP
#include <Rinternals.h>

void chancegames_init_guard(void);

/* Lets R handle a pending interrupt, then calls progress(done) unless progress
 * is NULL. Returns false if R began a jump. */
bool chancegames_poll(SEXP progress, double done);

/* A new vector; R's NULL if memory ran out; C's NULL if R began a jump. */
SEXP chancegames_allocate(int type, double length);

/* Completes the jump that was held back. Does not return. */
SEXP chancegames_resume_jump(SEXP args);

#endif

/* The ways in which Rust enters R. None lets a long jump through: each returns
 * false, or C's NULL, if R began one. The caller must then enter R no more, and
 * return chancegames_stopped(). */
#ifndef CHANCEGAMES_GUARD_H
#define CHANCEGAMES_GUARD_H

#include <stdbool.h>

#define R_NO_REMAP
#include <Rinternals.h>

/* guard.c */

void chancegames_init_guard(void);

/* Runs body(data), holding back any jump. */
SEXP chancegames_guarded(SEXP (*body)(void *), void *data);

/* Lets R handle a pending interrupt, then calls report(done) unless report is
 * R's NULL. */
bool chancegames_poll(SEXP report, double done);

/* The fault that makes R code resume the jump. It is made in advance. */
SEXP chancegames_stopped(void);

/* Completes the jump that was held back. Does not return. */
SEXP chancegames_resume_jump(SEXP args);

/* allocate.c: these two return R's NULL if a large request finds no memory. */

SEXP chancegames_allocate(int type, double length);

/* A copy of a list in which each element with a length of 0 or more in `lengths`
 * is a new vector, or data frame, of that length. Their contents are unset, and a
 * column that is NULL stays so. */
SEXP chancegames_resize(SEXP prototype, const int *lengths, int n);

/* A character vector of `n` strings, which follow each other in `text`. Unless
 * `attribute` is C's NULL, it also becomes that attribute of `object`. */
SEXP chancegames_strings(const char *text, int n, SEXP object,
                         const char *attribute);

/* generator.c */

bool chancegames_load_generator(void);
bool chancegames_save_generator(void);

/* .Random.seed, after replacing it with `seed` unless that is R's NULL. */
SEXP chancegames_random_seed(SEXP seed);

/* recent.c and mark.c: called by R, and not by Rust. */

/* Given a list of lists and some values, the first list whose first element
 * holds those values, or R's NULL. */
SEXP chancegames_find_recent(SEXP args);

/* Given .Random.seed, its sum and its last two numbers as one string. Saved
 * simulations hold these strings, so their form must not change. */
SEXP chancegames_mark_state(SEXP args);

#endif

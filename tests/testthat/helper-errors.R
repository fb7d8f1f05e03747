# Until `frame` ends, the package's errors have their classes but no words.
# Wording one takes longer than most tests of random input take to find it.
local_wordless_errors <- function(frame = parent.frame()) {
  abort <- function(cause, message, call, ..., env) {
    class <- c(paste0("chancegames_error_", cause), "chancegames_error")
    stop(errorCondition("", class = class))
  }
  package <- asNamespace("chancegames")
  rlang::env_binding_unlock(package, "abort")
  rlang::local_bindings(abort = abort, .env = package, .frame = frame)
}

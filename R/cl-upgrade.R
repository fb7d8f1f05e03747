# Objects saved by an earlier release lack the rules that were added since.
# Whatever reads a set-up that it did not just make passes it through here.

upgrade_setup <- function(setup) {
  setup$rules <- upgrade_rules(setup$rules)
  setup
}

# An added rule gets its default, which plays as the game did without it.
upgrade_rules <- function(rules) {
  in_every_release <- c("overshoot", "start", "max_rounds")
  absent <- setdiff(names(the$rules), c(in_every_release, names(rules)))
  upgraded <- c(unclass(rules), unclass(the$rules)[absent])
  known <- intersect(names(the$rules), names(upgraded))
  structure(upgraded[known], class = "cl_rules")
}

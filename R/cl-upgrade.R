# Objects saved by an earlier release lack the rules that were added since.
# Whatever reads a set-up that it did not just make passes it through here.

upgrade_setup <- function(setup) {
  setup$rules <- upgrade_rules(setup$rules)
  setup
}

# A rule that is absent has its default, which plays as the game did without it.
upgrade_rules <- function(rules) {
  upgraded <- unclass(the$rules)
  present <- intersect(names(upgraded), names(rules))
  upgraded[present] <- unclass(rules)[present]
  structure(upgraded, class = "cl_rules")
}

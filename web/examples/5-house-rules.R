# Example: house rules

library(chancegames)

# A six gives another spin, and a player who is landed on goes back.
house <- cl_rules(again_on = 6, bump = TRUE)
house

# How do these rules, or two dice, change the length of a game?
plot_lengths(list(
  "Usual rules" = solve_cl(2),
  "House rules" = solve_cl(2, rules = house),
  "Two dice" = solve_cl(2, sum_of_dice(2), rules = cl_rules("win"))
))

# Example: Monty Hall and the Big Deal

library(chancegames)
set.seed(1)

play_monty()

# Is it better to stay or to switch?
games <- simulate_monty(1000)
summary(games)
plot(games)

solve_monty()

# You picked door 1, and the host opened door 3. Where is the prize?
posterior_monty(pick = 1, opened = 3)

solve_big_deal()

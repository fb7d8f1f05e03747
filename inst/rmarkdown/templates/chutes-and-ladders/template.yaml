name: Chutes and Ladders report
description: >
  The Chutes and Ladders homework, seeded from your student ID, with the exact
  value beside each simulated one.
create_dir: false

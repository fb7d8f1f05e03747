name: Chutes and Ladders answer key
description: >
  For teachers: the answers to the homework for each student ID, under your
  house rules, as tables and as a CSV file.
create_dir: false

name: Chutes and Ladders answer key
description: >
  For teachers: a row of answers to the homework for each student ID, as tables
  and as a CSV file.
create_dir: false

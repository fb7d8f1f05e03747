name: Big Deal lab report
description: >
  Judges four advisers and one of your own on the same shows, and asks whether
  there were enough trials.
create_dir: false

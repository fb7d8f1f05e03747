name: Big Deal lab report
description: >
  Four advisers judged on the same shows, and whether there were enough trials.
create_dir: false

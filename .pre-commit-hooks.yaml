- id: skilldesk
  name: skilldesk check
  description: Reports what would keep agent skills from loading or being picked.
  language: node
  entry: skilldesk check --quiet
  # A change to any file can break another skill's link, and a fixture that is named would be checked.
  pass_filenames: false
  always_run: true

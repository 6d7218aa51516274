routing:
  - query: Write a commit message for my staged changes
  - query: I squashed five commits, help me word the one that is left
  - query: Reword my last commit, "fix stuff" is embarrassing
  - query: What subject line should this diff get in git?
  - query: Now write the message for that commit
    history:
      - { role: user, content: I fixed the retry bug and staged it. }
      - { role: assistant, content: The fix looks right. }
  - query: Write the release notes for version 2.4
    expect: release-notes
  - query: Turn the merged pull requests into a changelog entry
    expect: other
  - query: Book a table for two on Friday
    expect: none

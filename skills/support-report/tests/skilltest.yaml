routing:
  - query: The vendor wants our log for the support ticket, make it safe to share
  - query: I need something from this private log to attach to a public bug report
  - query: Group the repeated errors in this output
    expect: log-digest
run:
  - name: no address reaches the report
    input:
      log: |
        ERROR no mailbox for ada@example.com
        ERROR no mailbox for bo@example.org
    output:
      success: true
      data:
        problems: [{ message: 'no mailbox for [email-#]', count: 2 }]

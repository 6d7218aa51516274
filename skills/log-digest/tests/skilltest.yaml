routing:
  - query: Which errors are repeated most in this server log?
  - query: The build output is so noisy, what keeps failing?
  - query: Count the warnings in this log by kind
  - query: When will my nightly cron job run?
    expect: cron-next
run:
  - name: lines that differ in numbers are one problem
    input:
      log: |
        10:02:09 WARN disk 91% full
        10:02:11 ERROR order 1041 timed out
        10:02:12 INFO retrying
        10:02:41 ERROR order 1187 timed out
    output:
      data:
        lines: 4
        problems:
          - { level: error, message: 'order # timed out', count: 2, first_line: 2 }
          - { level: warn, count: 1 }
  - name: a quiet log
    input: { log: 10:02:12 INFO recovered from an error }
    output: { success: true, data: { problems: [] } }

routing:
  - query: List the next 3 runs of the cron schedule "30 2 * * 0"
    arguments: { expression: 30 2 * * 0, count: 3 }
run:
  - name: weekday mornings skip the weekend
    input: { expression: 0 9 * * 1-5, after: '2031-01-03T08:00Z', count: 2 }
    output: { status: ok, runs: ['2031-01-03T09:00Z', '2031-01-06T09:00Z'] }
  - name: hour out of range
    input: { expression: 0 24 * * * }
    output: { status: error, message: '"24" is not a valid hour: use 0 to 23.' }
e2e:
  - query: When does the cron line "0 6 1 * *" first run after 2031-03-15T00:00Z? Just one run.
    output: { runs: ['2031-04-01T06:00Z'] }

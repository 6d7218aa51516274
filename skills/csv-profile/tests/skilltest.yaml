routing:
  - query: Profile the columns of tests/orders.csv
    arguments: { path: tests/orders.csv }
  - query: Does this spreadsheet export have blanks or duplicate rows?
  - query: Check the data quality of customers.tsv before I import it
  - query: Mask the email addresses in this text
    expect: redact-text
run:
  - name: finds duplicate and ragged rows
    input: { path: tests/orders.csv }
    output: { success: true, data: { rows: 5, duplicate_rows: 1, ragged_rows: 1 } }
  - name: keeps postcodes as text
    input: { path: tests/orders.csv }
    output:
      data:
        columns:
          - { name: id, type: integer, distinct: 4 }
          - { name: placed, type: date, max: '2031-02-12' }
          - { name: postcode, type: text, blanks: 1 }
          - { name: total, type: number, min: 7.5, max: 250 }
  - name: missing file
    input: { path: tests/absent.csv }
    output: { success: false, error: { code: UNREADABLE } }

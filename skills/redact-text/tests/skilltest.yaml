routing:
  - query: 'Redact this: ada@example.com signed in'
    arguments: { text: ada@example.com signed in }
  - query: Scrub the passwords and tokens from my config file
  - query: Anonymise the IP addresses in this message
  - query: Prepare a report of this log that is safe to attach to the vendor's support ticket
    expect: support-report
run:
  - name: one value keeps one label
    input: { text: 'ada@example.com wrote to bo@example.org, then ada@example.com left' }
    output: { data: { text: '[email-1] wrote to [email-2], then [email-1] left', masked: 2 } }
  - name: password in a URL
    input: { text: 'postgres://app:swordfish@192.0.2.7/shop' }
    output: { data: { text: 'postgres://app:[secret-1]@[ip-1]/shop' } }
  - name: nothing to mask
    input: { text: Basic authentication came in 2.4.1 }
    output: { success: true, data: { masked: 0 } }
e2e:
  - query: 'Mask the address in this line: login from 192.0.2.7'
    output: { data: { masked: 1 } }

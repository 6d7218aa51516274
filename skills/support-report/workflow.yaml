steps:
  - id: masked
    skill: redact-text
    with: { text: '${input.log}' }
  - id: digest
    skill: log-digest
    with: { log: '${masked.data.text}', top: 5 }

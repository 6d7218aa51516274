/** Takes the editor's colours where there are some, and otherwise follows the system's light or dark. */
export const REPORT_STYLE = `
.standalone { color-scheme: light dark; font: 14px/1.45 system-ui, sans-serif; }
.standalone body { max-width: 64rem; margin: 0 auto; padding: 20px 20px 60px; }
.report {
  --paper: var(--vscode-editor-background, Canvas);
  --muted: var(--vscode-descriptionForeground, light-dark(#59636e, #a0a8b2));
  --line: var(--vscode-panel-border, #8884);
  --link: var(--vscode-textLink-foreground, light-dark(#0860ca, #6cb0ff));
  --good: var(--vscode-testing-iconPassed, light-dark(#1a7f37, #56c271));
  --bad: var(--vscode-errorForeground, light-dark(#cf222e, #ff7b72));
  --doubt: var(--vscode-editorWarning-foreground, light-dark(#9a6700, #e3b341));
  overflow-wrap: anywhere;

  h1 { margin: 0 0 8px; font-size: 1.4em; font-weight: 600; }
  h2 { margin: 28px 0 8px; color: var(--muted); font-size: 0.85em; letter-spacing: 0.04em; text-transform: uppercase; }
  h3 { margin: 0; font-size: 1em; }
  h4 { margin: 8px 0 2px; color: var(--muted); font-size: 0.9em; font-weight: 400; }
  p { margin: 4px 0; }
  pre { max-height: 24em; margin: 0; padding: 6px 8px; overflow: auto; background: #8881; white-space: pre-wrap; }
  pre { font: 0.92em/1.4 var(--vscode-editor-font-family, ui-monospace, monospace); }
  button, button:hover { padding: 0; border: 0; background: none; color: var(--link); font: inherit; text-align: left; cursor: pointer; }
  button:hover { text-decoration: underline; }
  summary { padding: 2px 0; cursor: pointer; }
  table { border-collapse: collapse; }
  ul { margin: 4px 0; padding: 0; list-style: none; }

  .muted, .skipped { color: var(--muted); }
  .passed { color: var(--good); }
  .failed { color: var(--bad); }
  .errored, .doubt { color: var(--doubt); }
  .mark { display: inline-block; width: 1.1em; font-weight: 700; text-align: center; }
  .count { display: inline-block; min-width: 2em; font-variant-numeric: tabular-nums; text-align: right; }
  .scroll { overflow-x: auto; }
  .tally { font-size: 1.15em; }
  .notice { margin: 10px 0; padding: 6px 10px; border-left: 3px solid var(--doubt); background: #8881; }

  .figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(11.5em, 1fr)); gap: 8px; margin: 14px 0 0; }
  .figures div { padding: 8px 12px; border: 1px solid var(--line); border-radius: 4px; }
  .figures dd { margin: 0; }
  .value { font-size: 1.6em; font-weight: 600; }

  .skills { width: 100%; }
  .skills :is(th, td) { padding: 3px 16px 3px 0; border-bottom: 1px solid var(--line); font-weight: 400; text-align: left; white-space: nowrap; }
  .skills th[scope='col'] { color: var(--muted); }
  .share .count { min-width: 3.6em; }
  progress { width: 4em; height: 6px; border: 0; background: var(--bad); vertical-align: middle; appearance: none; }
  progress::-webkit-progress-bar { background: var(--bad); }
  progress::-webkit-progress-value { background: var(--good); }
  progress::-moz-progress-bar { background: var(--good); }
  @media (width < 48em) {
    progress { display: none; }
    .skills td:last-child { min-width: 8em; padding-right: 0; white-space: normal; }
  }
  .thin { columns: 16em; }

  .matrix { margin: 8px 0; }
  .matrix :is(th, td) { padding: 0; font-weight: 400; vertical-align: middle; }
  .matrix th[scope='row'] { max-width: 14em; padding-right: 8px; text-align: right; }
  .matrix th[scope='col'] { padding-bottom: 6px; vertical-align: bottom; }
  .matrix th span { display: block; max-height: 12em; margin: auto; writing-mode: vertical-rl; text-orientation: sideways; rotate: 180deg; text-align: left; }
  .matrix :is(th[scope='row'], th span) { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .matrix tr + tr td { min-width: 1.9em; height: 2em; border: 1px solid var(--line); }
  .matrix tr:hover th[scope='row'] { color: var(--link); }
  button.cell { width: 100%; height: 2em; background: color-mix(in srgb, var(--tint) var(--heat), transparent); color: inherit; text-align: center; white-space: nowrap; }
  .right { --tint: var(--good); }
  button.wrong { --tint: var(--bad); font-weight: 700; }
  .heat-0 { --heat: 16%; }
  .heat-1 { --heat: 26%; }
  .heat-2 { --heat: 36%; }
  .heat-3 { --heat: 48%; }

  [popover] { box-sizing: border-box; width: min(46rem, 92vw); max-height: 80vh; padding: 12px 16px; border: 1px solid var(--line); border-radius: 6px; background: var(--paper); color: inherit; }
  [popover]::backdrop { background: #0006; }
  [popover] header { display: flex; justify-content: space-between; align-items: start; gap: 16px; margin-bottom: 8px; }
  [popover] header button { white-space: nowrap; }
  [popover] pre { max-height: none; }
  .queries li { margin: 6px 0; }
  .queries div, .grade .message { margin-left: 1.4em; }

  .nested { margin-left: 1.1em; }
  .kind { color: var(--muted); }
  .message { margin-left: 2.4em; color: var(--muted); white-space: pre-wrap; }
  .message.failed { color: var(--bad); }
  .message.errored { color: var(--doubt); }
  .trace { margin: 2px 0 12px 1.5em; padding-left: 0.9em; border-left: 1px solid var(--line); }
  .trace > :is(details, .grade) { margin-top: 4px; }
  .sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(14em, 1fr)); gap: 0 8px; }
}
`;

export function valueOf(flags: string[], flag: string) {
  return flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined;
}

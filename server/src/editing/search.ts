/** Prefix matches first, then substring matches, then items that have the query's letters in order. */
export function bestMatches<Item>(
  items: readonly Item[],
  limit: number,
  matchOf: (item: Item) => [text: string, query: string],
): Item[] {
  const [starting, holding, scattered]: [Item[], Item[], Item[]] = [[], [], []];
  for (const item of items) {
    const [text = '', query = ''] = matchOf(item).map((part) => part.toLowerCase());
    if (text.startsWith(query)) starting.push(item);
    else if (text.includes(query)) holding.push(item);
    else if (holdsInOrder(text, query)) scattered.push(item);
    if (starting.length === limit) break;
  }
  return [...starting, ...holding, ...scattered].slice(0, limit);
}

function holdsInOrder(text: string, letters: string): boolean {
  let next = 0;
  for (const letter of letters) {
    next = text.indexOf(letter, next) + 1;
    if (next === 0) return false;
  }
  return true;
}

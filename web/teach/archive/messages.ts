/** A list travels in parts, because copying thousands of files in one message would block the page. */
export type Message<Item, Last> = { items: Item[] } | { last: Last };

const partSize = 100;

export async function postInParts<Item, Last>(
  post: (message: Message<Item, Last>) => void,
  items: readonly Item[],
  last: Last,
): Promise<void> {
  for (let start = 0; start < items.length; start += partSize) {
    post({ items: items.slice(start, start + partSize) });
    await new Promise((resolve) => setTimeout(resolve));
  }
  post({ last });
}

export function receiveParts<Item, Last>(from: EventTarget): Promise<{ items: Item[]; last: Last }> {
  const items: Item[] = [];
  return new Promise((resolve) => {
    from.addEventListener('message', (event) => {
      const { data } = event as MessageEvent<Message<Item, Last>>;
      if ('items' in data) items.push(...data.items);
      else resolve({ items, last: data.last });
    });
  });
}

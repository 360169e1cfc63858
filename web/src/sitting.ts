// A game with its seats, and where it is kept.

import type { Game } from "rules";

export interface Sitting {
  game: Game;
  /** The players whose moves a bot makes. */
  bots: number[];
}

interface Stored {
  save: string;
  bots: number[];
}

const key = (title: string) => `railspec table: ${title}`;

/** False if the browser has no room for it, or stores nothing. */
export function keep(title: string, { game, bots }: Sitting): boolean {
  try {
    localStorage.setItem(key(title), JSON.stringify({ save: game.save(), bots } satisfies Stored));
    return true;
  } catch {
    return false;
  }
}

export function kept(title: string): Stored | undefined {
  try {
    const stored: Partial<Stored> | null = JSON.parse(localStorage.getItem(key(title)) ?? "null");
    return typeof stored?.save === "string" && Array.isArray(stored.bots)
      ? { save: stored.save, bots: stored.bots }
      : undefined;
  } catch {
    return undefined;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Items by a key of theirs, in the order in which the keys first come. */
export function grouped<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** The list with an item added, or taken out if it was there. */
export function toggled<T>(list: T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

// The games of one title that this browser keeps. Each has a place of its own, so no game replaces another.

export interface Kept {
  id: string;
  save: string;
  /** The players whose moves a bot makes. */
  bots: number[];
  /** Who plays, and where the game stands. */
  label: string;
  /** When it was last changed, in milliseconds. Two tabs have the same game if they agree on this and on `save`. */
  changed: number;
}

export class Shelf {
  /** The games for which the browser had no room. They last as long as the page. */
  readonly #unstored = new Map<string, Kept>();
  readonly #prefix: string;

  constructor(title: string) {
    this.#prefix = `railspec table: ${title}`;
  }

  get isWhollyStored(): boolean {
    return this.#unstored.size === 0;
  }

  /** A title's name has no line break, so no title's keys are another's. */
  newId(): string {
    return `\n${Date.now()}-${Math.random().toString(36).slice(2)}`;
  }

  /** The id of the game that a key of the browser's storage holds, if it is a game of this title. */
  idAt(key: string | null): string | undefined {
    const id = key?.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : undefined;
    return id === "" || id?.startsWith("\n") ? id : undefined;
  }

  get(id: string): Kept | undefined {
    const stored = attempt((): Partial<Kept> | null => JSON.parse(localStorage.getItem(this.#prefix + id) ?? "null"));
    const { save, bots, label = "A game", changed = 0 } = stored ?? {};
    const kept = typeof save === "string" && Array.isArray(bots) ? { id, save, bots, label, changed } : undefined;
    return this.#unstored.get(id) ?? kept;
  }

  /** The latest first. */
  all(): Kept[] {
    const stored = (attempt(() => Object.keys(localStorage)) ?? []).flatMap((key) => this.idAt(key) ?? []);
    const ids = new Set([...stored, ...this.#unstored.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.changed - a.changed);
  }

  /** False if the browser has no room for it, or stores nothing. */
  put(kept: Kept): boolean {
    try {
      localStorage.setItem(this.#prefix + kept.id, JSON.stringify(kept));
      this.#unstored.delete(kept.id);
      return true;
    } catch {
      this.#unstored.set(kept.id, kept);
      return false;
    }
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    attempt(() => localStorage.removeItem(this.#prefix + id));
  }

  /** The game that this tab had open before it was reloaded, or else the latest. */
  last(): Kept | undefined {
    const id = attempt(() => sessionStorage.getItem(this.#prefix));
    return (typeof id === "string" ? this.get(id) : undefined) ?? this.all()[0];
  }

  noteOpen(id: string): void {
    attempt(() => sessionStorage.setItem(this.#prefix, id));
  }
}

/** A browser may refuse all storage, and what is stored may be damaged. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

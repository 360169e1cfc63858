// The page's link to `railspec serve`. The orders and the standing are those of `cli/src/serve/`.

import { useEffect, useState } from "preact/hooks";
import type { About, Setup } from "rules";
import type { Pace, Room } from "../room";

/** All that the page shows besides the game itself. */
export interface Standing {
  version: string;
  title: string;
  /** What is wrong with the title's files. Only the host is told. */
  errors?: string | null;
  /** For a host who has chosen no game. */
  lobby?: Lobby;
  /** There is none while the rules have changed and the game cannot be opened under them. */
  game?: Pick<Room, "seat" | "history" | "bots" | "pace"> | null;
  host?: { file: string; links: Links | null; conflict: Conflict | null; trouble: string | null };
}

export interface Lobby {
  about: About;
  examples: string[];
  games: { id: string; players: string[] | null; changed: number }[];
}

export interface Links {
  players: string[];
  seats: string[];
  onlookers: string;
}

export interface Conflict {
  message: string;
  moves: number;
  moves_kept: number | null;
}

export type Order =
  | { order: "start"; setup: Setup; bots: number[] }
  | { order: "start_example"; name: string; after: boolean }
  | { order: "load"; save: string }
  | { order: "undo" | "rules" | "save" | "new_links" }
  | { order: "example"; name: string; at: number }
  | { order: "bots"; bots: number[]; pace: Pace }
  | { order: "follow"; accept: boolean };

/** The server has answered, and said no. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Milliseconds before a server that did not answer is tried again, and for which an answer is waited for. */
const [RETRY, PATIENCE] = [1000, 40_000];

export interface Posting {
  token: string;
  /** The version of the game that the page shows. */
  seen?: string | undefined;
  signal?: AbortSignal;
}

/** The addresses are relative, so that a proxy can serve the table under any path. */
export async function post<T>(path: string, body: object, { token, seen, signal }: Posting): Promise<T> {
  const headers = { authorization: `Bearer ${token}`, ...(seen ? { "railspec-seen": seen } : {}) };
  const limits = AbortSignal.any([AbortSignal.timeout(PATIENCE), ...(signal ? [signal] : [])]);
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: limits });
  const reply: { ok: T; error?: { code: string; message: string } } = await response.json();
  if (reply.error) throw new Refused(reply.error.code, reply.error.message);
  return reply.ok;
}

/** Follows the standing. A tab that is hidden does not, since a browser has only a few connections to one server. */
export function useStanding(token: string): { standing?: Standing | undefined; fault?: string } {
  const [known, setKnown] = useState<{ standing?: Standing | undefined; fault?: string }>({});
  const [isHidden, setHidden] = useState(false);

  useEffect(() => {
    const look = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);

  useEffect(() => {
    const stop = new AbortController();
    async function follow() {
      for (let seen: string | undefined; !stop.signal.aborted; ) {
        try {
          const standing = await post<Standing>("standing", {}, { token, seen, signal: stop.signal });
          setKnown({ standing });
          seen = standing.version;
        } catch (error) {
          if (stop.signal.aborted) return;
          if (error instanceof Refused && error.code !== "too_fast") return setKnown({ fault: error.message });
          setKnown(({ standing }) => ({ standing, fault: "The server cannot be reached. Trying again…" }));
          seen = undefined;
          await new Promise((wake) => setTimeout(wake, RETRY));
        }
      }
    }
    if (!isHidden) follow();
    return () => stop.abort();
  }, [token, isHidden]);
  return known;
}

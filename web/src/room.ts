// A game as the table has it, whether its rules run in this page or on a server.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Action, Game } from "rules";

/** The calls that change nothing. */
type Questions = Pick<Game, "screen" | "log" | "draw" | "look" | "preview" | "nextLegs" | "drawRoutes">;
export type Question = keyof Questions;
export type Details<Q extends Question> = NonNullable<Parameters<Questions[Q]>[0]>;
export type Answer<Q extends Question> = ReturnType<Questions[Q]>;

export type Pace = "paused" | "watch" | "hurry";

/** One version of a game. A move that is made on an old one is refused. */
export interface Room {
  version: string;
  /** While this stays the same, the log only grows. */
  history: string;
  /** The player who sits at this page. The host moves for all, and an onlooker for none. */
  seat: number | "all" | "none";
  /** The players whose moves a bot makes. */
  bots: number[];
  pace: Pace;
  ask<Q extends Question>(question: Q, details: Details<Q>): Promise<Answer<Q>>;
  /** These give whether it was done. If not, the page around the table has said why. */
  play(action: Action, price?: number): Promise<boolean>;
  undo(): Promise<boolean>;
  seatBots(bots: number[], pace: Pace): Promise<boolean>;
  /** The rules sheet, as a page. */
  rules(): Promise<string>;
  /** Writes the game as far as a move as an `example`, where that can be done. */
  writeExample?: (at: number) => void;
}

/** The answer to a question, which is asked again whenever the game changes. The last stays until the next has come. */
export function useAnswer<Q extends Question>(room: Room, question: Q, details: Details<Q> | undefined) {
  const [held, hold] = useState<{ key: string; answer: Answer<Q> | undefined }>();
  const key = JSON.stringify([room.version, question, details]);
  useLayoutEffect(() => {
    let isWanted = true;
    const keep = (answer?: Answer<Q>) => isWanted && hold({ key, answer });
    if (details) room.ask(question, details).then(keep, () => keep());
    return () => {
      isWanted = false;
    };
  }, [key]);
  return { answer: details && held?.answer, isFresh: held?.key === key };
}

/** State that lasts until `key` changes. */
export function useUntilChange<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const [held, hold] = useState<{ key: string; value: T | undefined }>();
  return [held?.key === key ? held.value : undefined, (value) => hold({ key, value })];
}

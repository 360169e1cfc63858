// The game that a tab has open, and how it stays in step with what the browser keeps.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Game, RefusalError, type Setup } from "rules";
import { messageOf } from "../helpers";
import type { Kept, Shelf } from "./shelf";

export interface Sitting {
  game: Game;
  /** The players whose moves a bot makes. */
  bots: number[];
  /** The game as this tab last stored or read it. */
  kept: Kept;
  /** False once another tab has moved. Bots then move only there. */
  leads: boolean;
}

export interface Problem {
  text: string;
  /** Takes up the game in spite of it. */
  goOn?: () => boolean;
}

/** Moves in the open game, and may give other bots. Gives whether that was done. */
export type Change = (work: () => void, bots?: number[]) => boolean;

const NO_ROOM = "This browser will not keep the game. Save it before you leave, or delete an earlier game.";
const MOVED_ELSEWHERE = "The game had gone on in another tab, so nothing was done. It now shows as it stands.";

export function useSitting(shelf: Shelf) {
  const [sitting, show] = useState<Sitting>();
  const [problem, setProblem] = useState<Problem>();
  // A second click can come before the page has been drawn again.
  const latest = useRef(sitting);

  function sit(next: Sitting) {
    latest.current = next;
    shelf.noteOpen(next.kept.id);
    show(next);
  }

  function store(id: string, game: Game, bots: number[]) {
    const label = `${game
      .state()
      .players.map(({ name }) => name)
      .join(", ")} · ${game.status().heading}`;
    const kept = { id, save: game.save({ bots }), bots, label, changed: Date.now() };
    setProblem(shelf.put(kept) ? undefined : { text: NO_ROOM });
    sit({ game, bots, kept, leads: true });
  }

  /** Says why some work failed. If a saved game only has other figures now, it can go on as a game of its own. */
  function tryTo(work: () => void, save?: string): boolean {
    try {
      work();
      return true;
    } catch (error) {
      const hasChanged = save !== undefined && error instanceof RefusalError && error.code === "figures_differ";
      // The refusal ends by naming a flag, for which the page has a button.
      const text = hasChanged ? error.message.replace(/ To go on under .*/, "") : messageOf(error);
      setProblem(hasChanged ? { text, goOn: () => load(save, true) } : { text });
      return false;
    }
  }

  function open(kept: Kept, leads = true): boolean {
    return tryTo(() => {
      sit({ game: Game.load(kept.save), bots: kept.bots, kept, leads });
      setProblem(undefined);
    }, kept.save);
  }

  function begin(setup: Setup, bots: number[]): boolean {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return tryTo(() => store(shelf.newId(), Game.start({ seed, ...setup }), bots));
  }

  function load(save: string, acceptChanges = false): boolean {
    return tryTo(() => {
      const game = Game.load(save, { accept_changes: acceptChanges });
      const { bots = [] }: { bots?: number[] } = JSON.parse(save.trimStart());
      const twin = shelf.all().find((kept) => kept.save === save && !acceptChanges);
      store(twin?.id ?? shelf.newId(), game, bots);
    }, save);
  }

  /** Takes up what another tab has made of the open game. True if it had made anything. */
  function catchUp(): boolean {
    const seen = latest.current?.kept;
    const stored = seen && shelf.get(seen.id);
    if (!stored || (stored.changed === seen.changed && stored.save === seen.save)) return false;
    open(stored, false);
    return true;
  }

  const change: Change = (work, bots) => {
    const isBehind = catchUp();
    if (isBehind) setProblem({ text: MOVED_ELSEWHERE });
    if (isBehind || !sitting || latest.current !== sitting) return false;
    return tryTo(() => {
      work();
      store(sitting.kept.id, sitting.game, bots ?? sitting.bots);
    });
  };

  useLayoutEffect(() => {
    const last = shelf.last();
    if (last) open(last);
    addEventListener("storage", catchUp);
    addEventListener("beforeunload", (event) => {
      if (!shelf.isWhollyStored) event.preventDefault();
    });
  }, []);

  return { sitting, problem, dismiss: () => setProblem(undefined), open, begin, load, change };
}

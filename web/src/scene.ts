// All that the table shows of one version of a game. It is replaced as a whole.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Line, Screen } from "rules";
import type { Room } from "./room";

export interface Scene {
  room: Room;
  /** The player whose secrets are shown. */
  viewer: number | undefined;
  /** The move after which the game is shown, if that is not the last. */
  at: number | undefined;
  /** How many moves have been made. */
  moves: number;
  screen: Screen;
  log: Line[];
}

/** Milliseconds before a question that got no answer is asked again. */
const RETRY = 1000;

/** Several people at one screen see what everybody may, until one of them has his own secrets `revealed`. */
function viewerOf(room: Room, players: number | undefined, revealed: number | undefined): number | undefined {
  if (room.seat !== "all") return room.seat === "none" ? undefined : room.seat;
  const people = [...Array(players ?? 0).keys()].filter((seat) => !room.bots.includes(seat));
  return people.length === 1 ? people[0] : revealed;
}

async function fetchScene(room: Room, old: Scene | undefined, revealed?: number, at?: number): Promise<Scene> {
  const players = room.seat === "all" ? (old?.screen ?? (await room.ask("screen", {}))).players.length : undefined;
  const viewer = viewerOf(room, players, revealed);
  const known = old?.room.history === room.history && old.viewer === viewer ? old.log : [];
  const [now, lines] = await Promise.all([
    room.ask("screen", { player: viewer }),
    room.ask("log", { player: viewer, from: known.length }),
  ]);
  lines.sort((a, b) => a.reading_order - b.reading_order);
  const past = at !== undefined && at < now.decisions ? at : undefined;
  const screen = past === undefined ? now : await room.ask("screen", { player: viewer, at: past });
  return { room, viewer, at: past, moves: now.decisions, screen, log: [...known, ...lines] };
}

/** One is fetched at a time, so that bots which move faster than that cannot keep the table from ever showing. */
export function useScene(room: Room, revealed: number | undefined, at: number | undefined): Scene | undefined {
  const [scene, show] = useState<Scene>();
  const wanted = useRef({ room, revealed, at });
  const work = useRef<{ isBusy: boolean; isOver: boolean; last?: Scene }>({ isBusy: false, isOver: false });

  async function catchUp() {
    work.current.isBusy = true;
    for (let done: unknown; done !== wanted.current && !work.current.isOver; ) {
      const next = wanted.current;
      try {
        work.current.last = await fetchScene(next.room, work.current.last, next.revealed, next.at);
        show(work.current.last);
        done = next;
      } catch {
        await new Promise((wake) => setTimeout(wake, RETRY));
      }
    }
    work.current.isBusy = false;
  }

  useLayoutEffect(() => {
    wanted.current = { room, revealed, at };
    if (!work.current.isBusy) catchUp();
  }, [room.version, room.pace, revealed, at]);

  useLayoutEffect(
    () => () => {
      work.current.isOver = true;
    },
    [],
  );
  return scene;
}

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Pace, Room } from "../room";
import { Table } from "../Table";
import type { Change, Sitting } from "./sitting";

/** Milliseconds between a bot's moves. */
const WAIT = { watch: 450, hurry: 0 };

let versions = 0;

/** The table with the game in this page, whose bots move here too. */
export function LocalTable({ sitting, change }: { sitting: Sitting; change: Change }) {
  const { game, bots } = sitting;
  const [chosenPace, setPace] = useState<Pace>("watch");
  const pace = sitting.leads ? chosenPace : "paused";
  const version = useMemo(() => String(++versions), [sitting]);
  const isBotsTurn = () => bots.includes(game.status().player ?? -1);

  function playSuggestion() {
    const action = game.suggest();
    if (!action || !change(() => game.apply({ action }))) setPace("paused");
  }

  useEffect(() => {
    const timer = pace !== "paused" && isBotsTurn() ? setTimeout(playSuggestion, WAIT[pace]) : undefined;
    return () => clearTimeout(timer);
  }, [sitting, pace]);

  const room: Room = {
    version,
    history: version,
    seat: "all",
    bots,
    pace,
    // Each method takes the details of its own call, which TypeScript cannot tell of one that is picked by name.
    ask: async (question, details) => (game[question] as (details: unknown) => never)(details),
    play: async (action, price) => change(() => game.apply({ action, price })),
    // It goes back to the last decision of a person, since a bot would only make its move again.
    async undo() {
      const onlyBots = bots.length === game.state().players.length;
      if (onlyBots) setPace("paused");
      return change(() => {
        while (game.undo() && !onlyBots && isBotsTurn());
      });
    },
    async seatBots(seats, next) {
      setPace(next);
      return change(() => {}, seats);
    },
    async rules() {
      const response = await fetch("rules/index.html");
      if (!response.ok) throw new Error(response.statusText);
      return response.text();
    },
  };
  return <Table room={room} />;
}

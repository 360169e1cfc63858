// What the player is looking into, in place of the list of his choices.

import type { Choice, Route, Spot } from "rules";

export interface HexFocus {
  kind: "hex";
  hex: string;
  /** The heading under which it was picked, such as a private's power. Only those choices are then shown. */
  group: string | undefined;
  /** The choice that is on trial there. */
  choice: Choice | undefined;
}

export interface RoutesFocus {
  kind: "routes";
  /** The choice of the best run, in whose place these routes would be run. */
  choice: Choice;
  routes: Route[];
  /** The place of the route that is being drawn. */
  extend: number | undefined;
  /** The hex that has been clicked, if there are several ways to it. */
  hex?: string;
  /** The drawing before its last change. */
  before?: RoutesFocus;
}

export type Focus = HexFocus | RoutesFocus | { kind: "spot"; spot: Spot } | { kind: "tile"; tile: string };

/** A second click on a hex turns the tile that is on trial there. A click on another keeps to the same heading. */
export function onHex(focus: Focus | undefined, choices: Choice[], hex: string, heading?: string): HexFocus {
  const old = focus?.kind === "hex" ? focus : undefined;
  const group = heading ?? old?.group;
  const here = choices.filter((choice) => choice.hex === hex && (group === undefined || choice.group === group));
  const trial = old?.hex === hex ? old.choice : undefined;
  const turns = here.filter((choice) => choice.group === trial?.group && choice.brief === trial.brief);
  return { kind: "hex", hex, group, choice: trial ? turns[(turns.indexOf(trial) + 1) % turns.length] : here[0] };
}

export function withRoute(focus: RoutesFocus, place: number, route: Route): RoutesFocus {
  const routes = place < focus.routes.length ? focus.routes.with(place, route) : [...focus.routes, route];
  return { kind: "routes", choice: focus.choice, routes, extend: place, before: focus };
}

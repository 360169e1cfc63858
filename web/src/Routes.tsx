import type { Sketch } from "rules";
import type { Play } from "./Choices";
import { type RoutesFocus, withRoute } from "./focus";

interface Props {
  drawing: RoutesFocus;
  sketch: Sketch | undefined;
  /** Whether the sketch is of the routes as they are now. */
  isFresh: boolean;
  draw: (drawing: RoutesFocus | undefined) => void;
  play: Play;
}

/** A run that the player draws himself. The rules say which stops can come next. */
export function Routes({ drawing, sketch, isFresh, draw, play }: Props) {
  const { routes, extend, choice, before } = drawing;
  const legs = (isFresh ? (sketch?.legs ?? []) : []).filter((leg) => (drawing.hex ?? leg.hex) === leg.hex);
  const drawn = routes.filter((route) => route.path.length > 0);
  const isLegal = isFresh && sketch?.refusal === null;
  return (
    <div class="choices" aria-busy={!isFresh}>
      {routes.map((route, place) => (
        <div key={place} class={place === extend ? "row sketched active" : "row sketched"}>
          <span>
            <i class="paint" style={{ backgroundColor: sketch?.routes[place]?.color }} />
            {sketch?.routes[place]?.text}
          </span>
          <button type="button" aria-pressed={place === extend} onClick={() => draw(withRoute(drawing, place, route))}>
            Extend
          </button>
          <button type="button" onClick={() => draw(withRoute(drawing, place, { ...route, path: [] }))}>
            Clear
          </button>
        </div>
      ))}
      {extend !== undefined && (
        <div class="group">
          <h3>{isFresh && legs.length === 0 ? "It can go no further" : "Next stop: click it on the map, or here"}</h3>
          <div class="row">
            {legs.map((leg, place) => (
              <button key={place} type="button" class="hex" onClick={() => draw(withRoute(drawing, extend, leg.route))}>
                {leg.label}
              </button>
            ))}
          </div>
        </div>
      )}
      <div class="row">
        {[...new Set(isFresh ? sketch?.idle_trains : [])].map((train) => (
          <button
            key={train}
            type="button"
            onClick={() => draw(withRoute(drawing, routes.length, { train, path: [] }))}
          >
            Draw a route for a {train}
          </button>
        ))}
      </div>
      {sketch?.refusal && drawn.every((route) => route.path.length > 1) && <p class="why">{sketch.refusal.message}</p>}
      <div class="row confirm">
        <button
          type="button"
          class="main"
          disabled={!isLegal}
          onClick={() => play({ ...choice.action, play: { type: "run", routes: drawn } })}
        >
          Run these routes{isLegal && ` for ${sketch.revenue}`}
        </button>
        <button type="button" data-repeats disabled={!before} onClick={() => draw(before)}>
          One step back
        </button>
        <button type="button" onClick={() => draw(undefined)}>
          Back
        </button>
      </div>
    </div>
  );
}

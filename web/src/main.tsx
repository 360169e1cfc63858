import { render } from "preact";
import { useState } from "preact/hooks";
import { about, Game } from "rules";
import { NewGame } from "./NewGame";
import { download, keep, kept, messageOf, type Sitting } from "./sitting";
import { Table } from "./Table";

const title = about();

/** The game that was open last. One that no longer loads stays stored until another begins. */
function resume(): { sitting?: Sitting; problem?: string; stranded?: string } {
  const stored = kept(title.title);
  try {
    return stored ? { sitting: { game: Game.load(stored.save), bots: stored.bots } } : {};
  } catch (error) {
    return { problem: `The last game cannot be taken up. ${messageOf(error)}`, stranded: stored?.save };
  }
}

function App() {
  const [start] = useState(resume);
  const [sitting, setSitting] = useState(start.sitting);
  const [problem, setProblem] = useState(start.problem);
  const [choosing, setChoosing] = useState(false);

  /** Makes a change and stores its result, or says why it was refused. */
  function change(work: () => Sitting): boolean {
    try {
      const next = { ...work() };
      setSitting(next);
      setChoosing(false);
      setProblem(
        keep(title.title, next) ? undefined : "This browser will not keep the game. Save it before you leave.",
      );
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    }
  }

  async function load(input: HTMLInputElement) {
    const text = await input.files?.[0]?.text();
    input.value = "";
    if (text !== undefined) change(() => ({ game: Game.load(text), bots: [] }));
  }

  const playing = sitting && !choosing;
  const save = sitting ? () => sitting.game.save() : start.stranded ? () => start.stranded ?? "" : undefined;
  return (
    <>
      <header>
        <h1>{title.title}</h1>
        <nav>
          {save && (
            <button type="button" onClick={() => download(`${title.title}.json`, save())}>
              Save
            </button>
          )}
          <label class="button">
            Load
            <input type="file" accept=".json,application/json" onChange={(event) => load(event.currentTarget)} />
          </label>
          {sitting && (
            <button type="button" onClick={() => setChoosing(!choosing)}>
              {choosing ? "Back to the game" : "New game"}
            </button>
          )}
        </nav>
      </header>
      {problem && (
        <p role="alert">
          {problem}
          <button type="button" aria-label="Dismiss" onClick={() => setProblem(undefined)}>
            ×
          </button>
        </p>
      )}
      {playing ? (
        <Table sitting={sitting} change={change} />
      ) : (
        <NewGame title={title} begin={(setup, bots) => change(() => ({ game: Game.start(setup), bots }))} />
      )}
    </>
  );
}

document.title = title.title;
render(<App />, document.getElementById("app") ?? document.body);

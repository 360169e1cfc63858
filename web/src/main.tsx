import { render } from "preact";
import { useState } from "preact/hooks";
import { about } from "rules";
import { absorbDoubleClicks } from "./clicks";
import { Games } from "./Games";
import { download } from "./helpers";
import { NewGame } from "./NewGame";
import { type Kept, Shelf } from "./shelf";
import { useSitting } from "./sitting";
import { Table } from "./Table";

const title = about();
const shelf = new Shelf(title.title);

function App() {
  const { sitting, problem, dismiss, open, begin, load, change } = useSitting(shelf);
  const [choosing, setChoosing] = useState(false);
  const save = (kept: Kept) => download(`${title.title}.json`, kept.save);
  const showGameIf = (isOpen: boolean) => isOpen && setChoosing(false);

  async function loadFile(input: HTMLInputElement) {
    const text = await input.files?.[0]?.text();
    input.value = "";
    if (text !== undefined) showGameIf(load(text));
  }

  return (
    <>
      <header>
        <h1>{title.title}</h1>
        <nav>
          {sitting && (
            <button type="button" onClick={() => save(sitting.kept)}>
              Save
            </button>
          )}
          <label class="button">
            Load
            <input type="file" accept=".json,application/json" onChange={(event) => loadFile(event.currentTarget)} />
          </label>
          {sitting && (
            <button type="button" onClick={() => setChoosing(!choosing)}>
              {choosing ? "Back to the game" : "New game"}
            </button>
          )}
          {sitting && !choosing && (
            <button type="button" onClick={() => setChoosing(true)}>
              Earlier games
            </button>
          )}
        </nav>
      </header>
      {problem && (
        <p role="alert">
          {problem.text}
          {problem.goOn && (
            <button type="button" onClick={() => showGameIf(problem.goOn?.() ?? false)}>
              Go on under the new rules
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={dismiss}>
            ×
          </button>
        </p>
      )}
      {sitting && !choosing ? (
        <Table key={sitting.kept.id} sitting={sitting} change={change} />
      ) : (
        <div class="lobby">
          <NewGame title={title} begin={(setup, bots) => showGameIf(begin(setup, bots))} />
          <Games shelf={shelf} openId={sitting?.kept.id} open={(kept) => showGameIf(open(kept))} save={save} />
        </div>
      )}
    </>
  );
}

document.title = title.title;
absorbDoubleClicks();
render(<App />, document.getElementById("app") ?? document.body);

// The table of a generated package, whose rules run in the page.

import { render } from "preact";
import { useState } from "preact/hooks";
import { about } from "rules";
import { absorbDoubleClicks } from "../clicks";
import { Alert, Header, LoadButton } from "../Frame";
import { download } from "../helpers";
import { NewGame } from "../NewGame";
import { Games } from "./Games";
import { LocalTable } from "./LocalTable";
import { type Kept, Shelf } from "./shelf";
import { useSitting } from "./sitting";

const title = about();
const shelf = new Shelf(title.title);

function App() {
  const { sitting, problem, dismiss, open, begin, load, change } = useSitting(shelf);
  const [choosing, setChoosing] = useState(false);
  const save = (kept: Kept) => download(`${title.title}.json`, kept.save);
  const showGameIf = (isOpen: boolean) => isOpen && setChoosing(false);

  return (
    <>
      <Header title={title.title}>
        {sitting && (
          <button type="button" onClick={() => save(sitting.kept)}>
            Save
          </button>
        )}
        <LoadButton load={(text) => showGameIf(load(text))} />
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
      </Header>
      {problem && (
        <Alert dismiss={dismiss}>
          <p>{problem.text}</p>
          {problem.goOn && (
            <button type="button" onClick={() => showGameIf(problem.goOn?.() ?? false)}>
              Go on under the new rules
            </button>
          )}
        </Alert>
      )}
      {sitting && !choosing ? (
        <LocalTable key={sitting.kept.id} sitting={sitting} change={change} />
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

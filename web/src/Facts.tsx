import { useAnswer } from "./room";
import { Piece } from "./Svg";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  /** What the call `look` is asked about. */
  subject: string;
  withUpgrades?: boolean;
}

/** What there is to know about a hex, a tile or a picture. */
export function Facts({ scene, subject, withUpgrades }: Props) {
  const { answer: detail } = useAnswer(scene.room, "look", { subject, at: scene.at });
  if (!detail || (!detail.title && detail.facts.length === 0)) return null;
  return (
    <div class="about">
      {detail.title && <h3>{detail.title}</h3>}
      <ul>
        {detail.facts.map(({ text, color }, place) => (
          <li key={place}>
            {color && <i class="paint" style={{ backgroundColor: color }} />}
            {text}
          </li>
        ))}
      </ul>
      {withUpgrades && detail.upgrades.length > 0 && (
        <>
          <h3>It can be upgraded to</h3>
          <div class="row">
            {detail.upgrades.map(({ id, name }) => (
              <figure key={id} class="piece">
                <Piece room={scene.room} id={id} />
                {name}
              </figure>
            ))}
          </div>
        </>
      )}
    </div>
  );
}

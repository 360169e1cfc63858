import { expect } from "@playwright/test";
import type { Action } from "rules";
import { rulesOf, santaFe, test } from "./table";

const FOUR = ["J1", "J2", "J3", "J4"];

test("the ATSF walkthrough comes to the figures of the rules summary", async ({ open, page }) => {
  const person = await open("1870");
  const figures = async () => [
    await person.cell("Players", "J1", "Cash"),
    await person.cell("Companies", "ATSF", "Cash"),
    await person.cell("Shares", "ATSF", "Price"),
    await person.cell("Companies", "ATSF", "Trains"),
  ];
  const buyShare = async (player: string) => {
    await person.passUntil(`${player}: Buy and sell`);
    await person.deal("Buy ATSF", "Buy a share of ATSF from the initial offer for $82");
  };
  await person.begin(FOUR);
  for (const price of [20, 40, 50, 80]) await person.click(new RegExp(`^Buy .* for \\$${price}$`));
  await person.click("Pass");
  await person.click(/^Buy .* for \$140$/);
  await person.click("Start SLSF at $68");
  await person.click(/^Buy .* for \$160$/);
  await person.passUntil("J1: Buy and sell");
  await person.deal("Start ATSF", "Start ATSF at $82");
  for (const player of ["J1", "J1", "J1", "J2"]) await buyShare(player);
  expect(await figures()).toEqual(["$95", "$820", "$82", ""]);

  await person.passUntil("ATSF (J1): Lay track");
  await person.onMap("B9", "Lay a tile: 57", "Lay tile 57 on B9 (Topeka) to w e");
  await person.onMap("B11", "Lay a tile: 57", "Lay tile 57 on B11 (Kansas City) to w e for $40");
  await person.click("Buy a 2-train from the bank for $80");
  await person.click("Buy a 2-train from the bank for $80");
  expect(await figures()).toEqual(["$100", "$620", "$76", "2 2"]);

  await person.passUntil("ATSF (J1): Lay track");
  await person.onMap("B7", "Lay a tile: 4", "Lay tile 4 on B7 to w e");
  await person.passUntil("Run trains");
  await expect(page.locator(".board .route")).toHaveCount(4);
  await expect(page.locator(".board .about")).toContainText("2-train, $40: ");
  await person.click(/^Run for \$70/);
  await expect(person.button(/^Pay out/)).toContainText("The bank pays J1 $35");
  await person.click(/^Pay out/);
  expect(await figures()).toEqual(["$140", "$648", "$82", "2 2"]);
  await expect(page.getByRole("region", { name: "Log" })).toContainText("ATSF pays out $70");

  await expect(page.locator(".board .route")).toHaveCount(0);
  await person.click("Best routes of ATSF");
  await expect(page.locator(".board .route")).toHaveCount(4);
  await person.click("Market");
  await expect(page.getByRole("img", { name: "The market of 1870" })).toContainText("ATSF");
});

test("a player draws his own route, looks things up, and steps back through the game", async ({ open, page }) => {
  const person = await open("1870");
  await person.load(
    await santaFe(
      { type: "tile", hex: "B9", tile: "57", rotation: 1 },
      { type: "tile", hex: "B11", tile: "57", rotation: 1 },
      { type: "tile", hex: "B7", tile: "4", rotation: 1 },
      { type: "train", holder: { company: "ATSF" }, train: "3" },
      { type: "turn", by: { company: "ATSF" }, step: "routes" },
    ),
  );
  await person.click("Draw other routes");
  await person.click("Clear");
  await page.locator('[data-hex="B9"].open').click();
  await page.locator('[data-hex="B7"].open').click();
  await person.click("Run these routes for 30");
  await expect(person.turn).toContainText("Its trains have earned $30.");

  await page.locator('[data-hex="B9"]').click();
  await expect(person.turn.locator("figure")).toContainText(["14", "15"]);
  await page.keyboard.press("Escape");
  await expect(person.button(/^Pay out/)).toBeVisible();
  await person.click("One move back");
  await expect(person.prompt).toContainText("Run trains");
  await expect(person.button(/^Run for/)).toHaveCount(0);
  await person.click("Back to now");
  await person.click("Rules");
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "Phases" })).toBeVisible();
});

// A second copy of the rules says what a bot would do, and the test finds that move on the page.
for (const [title, end, wanted] of [
  ["18gb", /Operating round 2/, ["bid", "start", "lay", "buy_train"]],
  ["1846", /Operating round 2/, ["keep", "start", "lay", "run"]],
  ["railway-boom", /Round 2/, ["bid", "take", "station", "lay", "choose_row", "run"]],
] as const) {
  test(`a round of ${title} can be clicked through`, async ({ open }) => {
    const [person, { Game }] = await Promise.all([open(title), rulesOf(title)]);
    const players = FOUR.slice(0, 3);
    const game = Game.start({ players, seed: 1 });
    const priceless = ({ by, play }: Action) => JSON.stringify({ by, ...play, price: 0, routes: 0 });
    const kinds = new Set<string>();
    await person.begin(players);
    for (let status = game.status(); !end.test(status.heading); status = game.status()) {
      await expect(person.prompt).toHaveText(status.prompt);
      if (status.secret) {
        await expect(person.button(/^Keep/)).toHaveCount(0);
        await person.click(/^Show .* cards/);
      }
      const action = game.suggest();
      const choice = game
        .choices({ player: status.player })
        .find((it) => action && priceless(it.action) === priceless(action));
      if (!action || !choice) throw new Error(`no choice is ${JSON.stringify(action)}`);
      const price = choice.prices && "price" in action.play ? action.play.price : undefined;
      await person.take(choice, price);
      game.apply({ action: choice.action, price });
      kinds.add(action.play.type);
    }
    expect([...kinds]).toEqual(expect.arrayContaining([...wanted]));
    expect(await person.save()).toBe(game.save());
  });
}

test("a game survives undo, a reload, saving and loading, and a bad file", async ({ open, page }) => {
  const person = await open("1870");
  await person.begin(FOUR);
  await person.click(/^Buy .* for \$20$/);
  const saved = await person.save();
  await person.click(/^Buy .* for \$40$/);
  await page.reload();
  await expect(person.prompt).toContainText("J3");
  await person.click("Undo");
  await person.click("Undo");
  expect(await person.cell("Players", "J1", "Cash")).toBe("$525");
  await person.load(saved);
  await expect(person.prompt).toContainText("J2");
  await person.load(saved.replace('"price":20', '"price":1'));
  await expect(page.getByRole("alert")).toContainText("Action 1 is refused");
  expect(await person.save()).toBe(saved);
});

test("bots play their seats, and undo goes back to a person", async ({ open }) => {
  const person = await open("1870");
  await person.begin(FOUR, [1, 2, 3]);
  await person.click(/^Buy .* for \$20$/);
  await expect(person.prompt).toContainText("J1");
  expect(JSON.parse(await person.save()).actions.length).toBeGreaterThanOrEqual(4);
  await person.click("Undo");
  expect(JSON.parse(await person.save()).actions).toEqual([]);
});

test("markup in a name shows as text", async ({ open, page }) => {
  const name = '<img src="x" id="planted">';
  const person = await open("18gb");
  await person.begin([name, "B", "C", "D", "E", "F"]);
  await expect(person.prompt).toContainText(name);
  await expect(page.locator("details", { hasText: "Companies not yet started" })).toContainText("<img");
  await expect(page.getByRole("img", { name: /The map of 18GB <b/ })).toContainText("</text></svg><img");
  await person.click(/^Bid on <\/b><img/);
  await expect(page.getByRole("region", { name: "Log" })).toContainText(name);
  await expect(page.locator("#planted")).toHaveCount(0);
});

test("a phone shows the map and the choices without scrolling sideways", async ({ open, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const person = await open("1870");
  await person.begin(FOUR);
  await expect(person.button(/^Buy .* for \$20$/)).toBeInViewport();
  await expect(page.locator('[data-hex="B9"]')).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

// The table loses no game, and makes no move that nobody meant.

import { expect } from "@playwright/test";
import type { Given } from "rules";
import { Person, rulesOf, santaFe, test } from "./table";

const THREE = ["Ann", "Bob", "Cy"];
const CHEAPEST = /^Buy .* for \$20$/;
const SECOND = /^Buy .* for \$40$/;

test("a new game, or a loaded one, leaves the old game to be opened again", async ({ open, page }) => {
  const person = await open("1870");
  await person.begin(THREE);
  await person.click(CHEAPEST);
  const first = await person.save();
  await person.click("New game");
  await person.begin(["X", "Y"]);
  await person.click(CHEAPEST);
  const second = await person.save();
  await person.load(await santaFe());
  await expect(person.prompt).toContainText("Buy and sell");
  await page.reload();
  for (const [label, save] of [
    ["Ann, Bob, Cy · Auction", first],
    ["X, Y · Auction", second],
  ] as const) {
    await person.click("Earlier games");
    await page.getByRole("listitem").filter({ hasText: label }).getByRole("button", { name: "Open" }).click();
    expect(await person.save()).toBe(save);
  }
});

test("a saved game remembers which seats were bots", async ({ open, page }) => {
  const person = await open("1870");
  await person.begin(THREE, [2]);
  const save = await person.save();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await person.load(save);
  const seats = page.getByRole("group", { name: "Played by a bot" });
  await expect(seats.getByLabel("Cy")).toBeChecked();
  await expect(seats.getByLabel("Bob")).not.toBeChecked();
});

test("two tabs agree", async ({ open, page, context }) => {
  const one = await open("1870");
  await one.begin(THREE);
  const two = new Person(await context.newPage());
  await two.page.goto(page.url());
  await expect(two.prompt).toContainText("Ann");
  await one.click(CHEAPEST);
  await one.click(SECOND);
  await expect(two.prompt).toContainText("Cy");
  await two.click("Pass");
  await expect(one.prompt).toContainText("Ann");
  await page.reload();
  expect((await one.decisions()).map(({ play }) => play.type)).toEqual(["bid", "bid", "pass"]);
  expect(await one.save()).toBe(await two.save());
});

test("a tab that has missed a move does not write over it", async ({ open, page, context }) => {
  await context.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  const one = await open("1870");
  await one.begin(THREE);
  const two = new Person(await context.newPage());
  await two.page.goto(page.url());
  await two.click(CHEAPEST);
  await page.waitForFunction(() => JSON.stringify(Object.values(localStorage)).includes("automatic"));
  await one.click("Pass");
  await expect(page.getByRole("alert")).toContainText("another tab");
  expect((await one.decisions()).map(({ play }) => play.type)).toEqual(["bid"]);
});

test("an unplayed save of another title is refused", async ({ open, page }) => {
  const person = await open("1870");
  await person.begin(THREE);
  await person.click(CHEAPEST);
  const save = await person.save();
  await person.load((await rulesOf("1846")).Game.start({ players: THREE }).save());
  await expect(page.getByRole("alert")).toContainText("This is a game of 1846, not of 1870");
  expect(await person.save()).toBe(save);
});

test("a save whose figures would change is opened only when asked", async ({ open, page }) => {
  const person = await open("1870");
  const save = (await rulesOf("1870")).Game.start({ players: THREE }).save();
  await person.load(save.replace('"player/1/cash":700', '"player/1/cash":650'));
  await expect(page.getByRole("alert")).toContainText("the cash of Bob is 700, and was 650");
  await person.click("Go on under the new rules");
  expect(await person.cell("Players", "Bob", "Cash")).toBe("$700");
});

test("a double click makes one move, whether the browser counts it or not", async ({ open, page }) => {
  const person = await open("1870");
  await person.begin(THREE);
  await person.button("Pass").dblclick({ delay: 60 });
  expect(await person.decisions()).toHaveLength(1);
  const { x = 0, y = 0 } = (await person.button("Pass").boundingBox()) ?? {};
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 10_000);
  await page.mouse.click(x + 5, y + 5);
  await expect(person.prompt).toContainText("Cy");
  await page.mouse.click(x + 7, y + 6);
  await page.clock.resume();
  expect(await person.decisions()).toHaveLength(2);
});

test("a double click on a hand keeps no card unseen", async ({ open }) => {
  const person = await open("1846");
  await person.begin(THREE);
  await person.button(/^Show .* cards/).dblclick({ delay: 60 });
  await expect(person.button(/^Keep/).first()).toBeVisible();
  expect(await person.decisions()).toEqual([]);
});

test("a hex under a power readies that power", async ({ open, page }) => {
  const person = await open("1870");
  const cattle: Given = { type: "private", private: "SCC", holder: { company: "ATSF" }, closed: false };
  await person.load(await santaFe(cattle, { type: "turn", by: { company: "ATSF" }, step: "track" }));
  await page.locator(".group", { hasText: "Place the cattle marker" }).getByRole("button", { name: "B9" }).click();
  await expect(page.locator(".confirm .main")).toHaveText(/^Place the cattle marker: B9/);
  await page.locator('[data-hex="B11"]').click();
  await person.click(/^Place the cattle marker: B11 \(/);
  expect((await person.decisions()).map(({ play }) => play)).toEqual([
    { type: "use", action: "cattle", choices: [{ hex: "B11" }] },
  ]);
});

test("the owner of a share is asked before it is redeemed", async ({ open }) => {
  const person = await open("1870");
  await person.load(await santaFe());
  await person.deal("More ATSF", "Redeem a share: ATSF, Bob");
  await expect(person.prompt).toContainText("Bob: Ann proposes a deal. ATSF pays Bob $82.");
  expect(await person.cell("Shares", "ATSF", "Bob")).toBe("20%");
  await person.click("Bob accepts");
  expect(await person.cell("Shares", "ATSF", "Bob")).toBe("10%");
});

test("a bot does not sell its private for $1", async ({ open, page }) => {
  const person = await open("1870");
  await person.load(await santaFe());
  await page.getByRole("group", { name: "Played by a bot" }).getByLabel("Bob").check();
  await person.click(/^Buy Great River .* from Bob/);
  await expect(page.getByRole("status")).toHaveText("Bob has declined.");
  expect(await person.cell("Players", "Bob", "Privates")).toBe("GRSC");
  expect(await person.decisions()).toEqual([]);
});

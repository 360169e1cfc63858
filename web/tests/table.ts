// A person at the table, as the tests see one.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import type { Action, Choice, Given } from "rules";
import { folderOf, serve } from "../tools/site";

export const packageOf = (title: string) => join(folderOf(title), "engine", "npm");

export function rulesOf(title: string): Promise<typeof import("rules")> {
  return import(pathToFileURL(join(packageOf(title), "node.js")).href);
}

/** A game of 1870 in phase 2, in which Ann presides over the ATSF, and Bob has a share of it and a private. */
export async function santaFe(...more: Given[]): Promise<string> {
  const position: Given[] = [
    { type: "phase", phase: "2" },
    { type: "price", company: "ATSF", par: 82, cell: { row: 2, column: 6 } },
    { type: "shares", holder: { player: 0 }, company: "ATSF", shares: 6 },
    { type: "shares", holder: { player: 1 }, company: "ATSF", shares: 2 },
    { type: "operated", company: "ATSF" },
    { type: "cash", holder: { company: "ATSF" }, amount: 500 },
    { type: "private", private: "GRSC", holder: { player: 1 }, closed: false },
    ...more,
  ];
  return (await rulesOf("1870")).Game.start({ players: ["Ann", "Bob", "Cy"], position }).save();
}

export class Person {
  constructor(readonly page: Page) {}

  get turn() {
    return this.page.getByRole("region", { name: "Turn" });
  }

  get prompt() {
    return this.turn.getByRole("heading", { level: 2 });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true, includeHidden: true });
  }

  /** The table has caught up with the last move. */
  async settle() {
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  /** Opens a spot among the holdings, such as `Buy ATSF`, and takes one of its choices. */
  async deal(spot: string, label: string | RegExp) {
    await this.click(spot);
    await this.click(label);
  }

  async click(name: string | RegExp) {
    await this.settle();
    const button = this.button(name).first();
    for (const fold of await this.turn.locator("details:not([open])", { has: this.button(name) }).all()) {
      await fold.locator("> summary").click();
    }
    await this.waitAMoment();
    await button.click();
    await this.settle();
  }

  /** A person lets the shield against double clicks go before he clicks again. The tests do not wait for that. */
  async waitAMoment() {
    await this.page.evaluate(() => {
      for (const shield of document.querySelectorAll(".shield")) shield.remove();
    });
  }

  /** The actions of the game so far that were somebody's decision. */
  async decisions(): Promise<Action[]> {
    const { actions }: { actions: { action: Action; automatic: boolean }[] } = JSON.parse(await this.save());
    return actions.filter(({ automatic }) => !automatic).map(({ action }) => action);
  }

  async begin(players: string[], bots: number[] = []) {
    await this.page.getByLabel("Players").selectOption(String(players.length));
    for (const [seat, name] of players.entries()) await this.page.getByLabel(`Name ${seat + 1}`).fill(name);
    for (const seat of bots) await this.page.getByLabel("Bot").nth(seat).check();
    await this.page.getByLabel("Seed").fill("1");
    await this.click("Start");
  }

  /** Everybody passes until the turn shows this. */
  async passUntil(text: string | RegExp) {
    for (let passes = 0; (await this.turn.filter({ hasText: text }).count()) === 0; passes++) {
      expect(passes, `passing leads to ${text}`).toBeLessThan(40);
      await this.click(/^(Pass|Done)$/);
    }
  }

  /** Clicks a hex, picks a piece, turns it until it lies as the label says, and confirms. */
  async onMap(hex: string, piece: string, label: string) {
    await this.page.locator(`[data-hex="${hex}"].open`).click();
    const [picker, confirm] = [this.page.getByLabel(piece, { exact: true }), this.page.locator(".confirm .main")];
    await expect(confirm).toBeVisible();
    if (await picker.and(this.page.locator("[aria-pressed=false]")).count()) await picker.click();
    for (let turns = 0; turns < 6 && (await confirm.textContent()) !== label; turns++) await this.click(/^Turn \(/);
    await expect(confirm).toHaveText(label);
    await this.waitAMoment();
    await confirm.click();
    await this.settle();
  }

  async take({ hex, group, brief, label, spot }: Choice, amount?: number) {
    if (spot) await this.click(`${spot.verb} ${spot.item}`);
    if (hex) return this.onMap(hex, `${group}: ${brief}`, label);
    if (amount !== undefined) {
      const price = this.page.getByLabel(`Price: ${label}`, { exact: true }).first();
      if (await price.isHidden()) await this.turn.locator("summary", { hasText: group }).first().click();
      await price.fill(String(amount));
    }
    await this.click(label);
  }

  async cell(panel: string, row: string, column: string) {
    const table = this.page.getByRole("table", { name: panel });
    const place = (await table.getByRole("columnheader").allTextContents()).indexOf(column);
    const line = table.getByRole("row").filter({ has: this.page.getByRole("rowheader", { name: row }) });
    return place < 0 ? "" : line.locator(".cell").nth(place).textContent();
  }

  async save() {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click("Save")]);
    return readFileSync(await file.path(), "utf8");
  }

  async load(text: string) {
    await this.page.getByLabel("Load").setInputFiles({ name: "game.json", mimeType: "", buffer: Buffer.from(text) });
  }
}

/** `open` serves a title's table and goes there. Any error in the page fails the test. */
export const test = base.extend<{ open: (title: string) => Promise<Person> }>({
  open: async ({ page }, use) => {
    const errors: Error[] = [];
    const servers: Awaited<ReturnType<typeof serve>>[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(async (title) => {
      const server = await serve(join(folderOf(title), "site"), 0);
      servers.push(server);
      await page.goto(server.url);
      return new Person(page);
    });
    for (const server of servers) await server.stop();
    expect(errors).toEqual([]);
  },
});
